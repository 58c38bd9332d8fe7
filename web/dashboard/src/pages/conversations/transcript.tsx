import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { queries, type Transcript } from '../../api/queries.ts';
import { formatCost, formatCount, formatDuration, formatTimestamp, sentenceCase } from '../../format.ts';
import { ChangeList } from '../../parts/changes.tsx';
import { agentPath } from '../../router.ts';
import { useAction } from '../../ui/action.ts';
import { Button } from '../../ui/button.tsx';
import { Dialog } from '../../ui/dialog.tsx';
import { Badge, ErrorNotice, Loaded, Notice } from '../../ui/feedback.tsx';
import { Icon } from '../../ui/icon.tsx';
import { Facts } from '../../ui/layout.tsx';
import { Markdown } from '../../ui/markdown.tsx';

type Message = Transcript['messages'][number];

interface SheetProps {
  agentId: string;
  conversationId: string;
  onClose(): void;
}

export function TranscriptSheet({ agentId, conversationId, onClose }: SheetProps): VNode {
  const state = useQuery(queries.conversation(agentId, conversationId));
  return (
    <Dialog title={state.data?.name || 'Conversation'} look="sheet" onClose={onClose}>
      <Loaded state={state}>{(transcript) => <TranscriptView transcript={transcript} />}</Loaded>
    </Dialog>
  );
}

const tokensOf = ({
  inputTokens = 0,
  outputTokens = 0,
}: Pick<Message, 'inputTokens' | 'outputTokens'>): string | undefined =>
  inputTokens + outputTokens > 0 ? `${formatCount(inputTokens)} in, ${formatCount(outputTokens)} out` : undefined;

function TranscriptView({ transcript }: { transcript: Transcript }): VNode {
  const { id, agentId, agentName, user, reviewReason, error, messages } = transcript;
  const review = useAction();

  const facts = {
    Agent: <a href={agentPath(agentId)}>{agentName}</a>,
    User: user,
    Tokens: tokensOf(transcript),
    Cost: formatCost(transcript),
  };
  const markReviewed = (
    <Button busy={review.busy} onClick={() => review.run(() => commands.markReviewed(agentId, String(id)))}>
      Mark as reviewed
    </Button>
  );
  return (
    <>
      {reviewReason && (
        <Notice tone="warning" action={markReviewed}>
          {reviewReason}
        </Notice>
      )}
      <ErrorNotice error={review.error} />
      <Facts facts={facts} />
      {messages.some(({ retried }) => retried) && (
        <small>
          The user and the model no longer see retried answers. Their tokens and cost are in the totals.
        </small>
      )}
      <ol class="transcript" aria-label="Messages">
        {messages.map((message, index) => (
          <Turn key={index} message={message} author={message.role === 'user' ? user : agentName} />
        ))}
      </ol>
      {error && <Notice tone="danger">The last run failed: {error}</Notice>}
    </>
  );
}

function Turn({ message, author }: { message: Message; author: string }): VNode {
  const { role, text, files, at, steps, model, rating, retried, error } = message;
  const isBlank = role === 'assistant' && !text && steps.length === 0;
  const usage = [model, tokensOf(message), formatCost(message)].filter(Boolean).join(' · ');
  return (
    <li data-role={role} data-retried={retried}>
      <div class="row">
        <strong>{author}</strong>
        <time dateTime={at}>{formatTimestamp(at)}</time>
        {retried && <Badge tone="neutral">Retried</Badge>}
        {rating === 'up' && <Badge tone="ok">Rated good</Badge>}
        {rating === 'down' && <Badge tone="danger">Rated bad</Badge>}
      </div>
      {text && (role === 'user' ? <p class="said">{text}</p> : <Markdown text={text} />)}
      {isBlank && <p class="muted">The model gave no answer.</p>}
      <Files files={files} />
      {steps.map((step, index) => (
        <Step key={index} step={step} />
      ))}
      {usage && <small>{usage}</small>}
      {error && <Notice tone="danger">The run failed here: {error}</Notice>}
    </li>
  );
}

function Files({ files }: Pick<Message, 'files'>): VNode | null {
  if (files.length === 0) return null;
  return (
    <ul class="files" aria-label="Attached files">
      {files.map(({ name, mimeType }, index) => (
        <li key={index}>
          <Icon name="file" />
          <span>
            <bdi>{name || 'A file without a name'}</bdi> <span class="muted">{mimeType}</span>
          </span>
        </li>
      ))}
    </ul>
  );
}

function Step({ step }: { step: Message['steps'][number] }): VNode {
  const { tool, server, decision, status, durationMs, plan, result } = step;
  return (
    <details class="step">
      <summary>
        <Icon name="right" />
        <code>{tool}</code>
        <span class="muted">{server ?? 'In the browser'}</span>
        {decision && <Badge tone={decision === 'approved' ? 'ok' : 'neutral'}>{sentenceCase(decision)}</Badge>}
        {status === 'held' && <Badge tone="warning">Awaits approval</Badge>}
        {status === 'waiting' && decision && <Badge tone="neutral">In progress</Badge>}
        {status === 'failed' && <Badge tone="danger">Failed</Badge>}
        {status === 'unknown' && <Badge tone="warning">Outcome unknown</Badge>}
        {durationMs !== undefined && <span class="muted">{formatDuration(durationMs)}</span>}
      </summary>
      {plan && <ChangeList changes={plan.changes} />}
      <small>Arguments</small>
      <pre class="excerpt">{step.arguments}</pre>
      <small>Result</small>
      <pre class="excerpt">{result ?? (status === 'refused' ? 'Nothing was changed.' : 'None yet.')}</pre>
      <Files files={step.files} />
    </details>
  );
}
