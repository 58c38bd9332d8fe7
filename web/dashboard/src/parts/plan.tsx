// Shows what a change would do, and makes it only if that still holds when the user confirms.
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { Change, Plan } from '../api/changes.ts';
import { ApiError } from '../api/client.ts';
import { Declined, useAction } from '../ui/action.ts';
import { Button } from '../ui/button.tsx';
import { Dialog, DialogButton } from '../ui/dialog.tsx';
import { ErrorNotice, Skeleton } from '../ui/feedback.tsx';
import { Form } from '../ui/form.tsx';
import { ChangeList } from './changes.tsx';

interface Wording {
  question: string;
  confirmLabel: string;
  confirmVariant?: 'primary' | 'danger';
  /** The dialog shows this remark beside the server's plan. */
  remark?: ComponentChildren;
}

interface PlanDialogProps<Data> extends Wording {
  change: Change<Data>;
  /** The dialog loads the plan itself, unless it is given here. */
  plan?: Plan;
  onDone?(result: Data): void;
  onClose(): void;
}

export function PlanDialog<Data>({ onDone, onClose, ...props }: PlanDialogProps<Data>): VNode {
  // The page behind goes on reloading, which must not alter what is being asked.
  const [{ change, question, confirmLabel, confirmVariant = 'danger', remark }] = useState(props);
  const [plan, setPlan] = useState(props.plan);
  const planning = useAction();
  const loadPlan = (): Promise<void> => planning.run(() => change.plan().then(setPlan));
  useEffect(() => {
    if (!plan) void loadPlan();
  }, []);

  async function apply(): Promise<void> {
    try {
      const result = await change.apply(plan);
      onDone?.(result);
      onClose();
    } catch (error) {
      if (!(error instanceof ApiError && error.status === 409)) throw error;
      setPlan(await change.plan());
      throw new Error(`${error.message} This is the plan as it is now.`);
    }
  }

  const cancel = <Button onClick={onClose}>Cancel</Button>;
  return (
    <Dialog title={question} onClose={onClose}>
      {plan ? (
        <Form submitLabel={confirmLabel} variant={confirmVariant} otherActions={cancel} onSubmit={apply}>
          <PlanView plan={plan} />
          {remark && <p>{remark}</p>}
        </Form>
      ) : (
        <>
          {planning.error ? <ErrorNotice error={planning.error} retry={loadPlan} /> : <Skeleton />}
          <div class="form-actions">{cancel}</div>
        </>
      )}
    </Dialog>
  );
}

function PlanView({ plan }: { plan: Plan }): VNode {
  return (
    <>
      {plan.changes.length > 0 && (
        // biome-ignore lint/a11y/noNoninteractiveTabindex: a long list scrolls, which must work by keyboard
        <section class="plan-changes" aria-label="Changes" tabIndex={0}>
          <ChangeList changes={plan.changes} />
        </section>
      )}
      {plan.notes.length > 0 && (
        <ul class="plan-notes" aria-label="Consequences">
          {plan.notes.map((note, index) => (
            <li key={index}>{note}</li>
          ))}
        </ul>
      )}
    </>
  );
}

type PlanButtonProps<Data> = Omit<PlanDialogProps<Data>, 'plan' | 'onClose'> &
  Omit<Parameters<typeof DialogButton>[0], 'dialog'>;

export function PlanButton<Data>({
  change,
  question,
  confirmLabel,
  confirmVariant,
  remark,
  onDone,
  ...button
}: PlanButtonProps<Data>): VNode {
  const dialog = (close: () => void): VNode => (
    <PlanDialog {...{ change, question, confirmLabel, confirmVariant, remark, onDone }} onClose={close} />
  );
  return <DialogButton {...button} dialog={dialog} />;
}

interface Review {
  /** The caller must render this dialog outside its form. */
  dialog?: VNode;
  /** Makes the change, after asking if its plan calls for that. Rejects with `Declined` if the user cancels. */
  submit<Data>(change: Change<Data>, wording: Wording, needsReview: (plan: Plan) => boolean): Promise<Data>;
}

/**
 * Lets a form show the plan of a change that may affect others. The form keeps what was typed while the plan is
 * shown.
 */
export function useReview(): Review {
  const [dialog, setDialog] = useState<VNode>();

  const submit: Review['submit'] = async (change, wording, needsReview) => {
    const plan = await change.plan();
    if (!needsReview(plan)) return change.apply(plan);
    return new Promise((resolve, reject) => {
      function close(): void {
        setDialog(undefined);
        reject(new Declined());
      }
      setDialog(<PlanDialog {...wording} change={change} plan={plan} onDone={resolve} onClose={close} />);
    });
  };

  return { dialog, submit };
}
