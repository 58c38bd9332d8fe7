import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { commands, type ModelToTest } from '../../api/commands.ts';
import { formatDuration, plural } from '../../format.ts';
import { Button } from '../../ui/button.tsx';
import { messageOf, Notice } from '../../ui/feedback.tsx';
import { markInvalidField } from '../../ui/field-errors.ts';

type Report = Awaited<ReturnType<typeof commands.testModel>>;

interface Outcome {
  passed: boolean;
  title: string;
  message: string;
}

interface ModelTest {
  state?: 'running' | Outcome;
  /** Tests a model. If `model` is a function, what it throws is shown as the outcome. */
  run(model: ModelToTest | (() => ModelToTest), form?: HTMLFormElement): Promise<void>;
  /** Drops the outcome, even one still to come, since it was for other settings. */
  forget(): void;
}

const titles: Record<NonNullable<Report['problem']>, string> = {
  bad_key: 'The key does not work.',
  no_credit: 'There is no credit.',
  unknown_model: 'The model is unknown.',
  wrong_address: 'The address does not work.',
  needs_responses_api: 'It needs the Responses API.',
  no_tool_call: 'It does not call tools.',
  second_step: 'The second step failed.',
  other: 'The test failed.',
};

function outcomeOf({ problem, message, durationMs, inputTokens, outputTokens }: Report): Outcome {
  if (problem) return { passed: false, title: titles[problem], message };
  const effort = `That took ${formatDuration(durationMs)} and ${plural(inputTokens + outputTokens, 'token')}.`;
  return { passed: true, title: 'It works.', message: `${message} ${effort}` };
}

export function useModelTest(): ModelTest {
  const [state, setState] = useState<ModelTest['state']>();
  const latest = useRef(0);

  async function run(model: Parameters<ModelTest['run']>[0], form?: HTMLFormElement): Promise<void> {
    const number = ++latest.current;
    setState('running');
    let outcome: Outcome;
    try {
      outcome = outcomeOf(await commands.testModel(typeof model === 'function' ? model() : model));
    } catch (error) {
      const message = messageOf(form ? markInvalidField(error, form) : error);
      outcome = { passed: false, title: 'The test could not start.', message };
    }
    if (number === latest.current) setState(outcome);
  }

  function forget(): void {
    latest.current++;
    setState(undefined);
  }

  return { state, run, forget };
}

export function TestButton({ test, label, onClick }: { test: ModelTest; label?: string; onClick(): void }): VNode {
  return (
    <Button label={label} busy={test.state === 'running'} onClick={onClick}>
      Test
    </Button>
  );
}

/**
 * The region is rendered even when empty, since a screen reader announces only changes to a region that it knows.
 */
export function TestOutcome({ test: { state } }: { test: ModelTest }): VNode {
  const region = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (state) region.current?.scrollIntoView({ block: 'nearest' });
  }, [state]);

  return (
    <div ref={region} class="test-outcome" role="status">
      {state === 'running' && <Notice tone="neutral">Asking the model to call a tool…</Notice>}
      {typeof state === 'object' && (
        <Notice tone={state.passed ? 'ok' : 'danger'}>
          <strong>{state.title}</strong> {state.message}
        </Notice>
      )}
    </div>
  );
}
