import type { ComponentChildren, VNode } from 'preact';
import { useState } from 'preact/hooks';
import { Button } from '../ui/button.tsx';
import { Copyable } from '../ui/controls.tsx';
import { Dialog } from '../ui/dialog.tsx';
import { Form, type FormValues } from '../ui/form.tsx';

interface SecretDialogProps {
  title: string;
  submitLabel: string;
  children: ComponentChildren;
  /** The noun says what the secret is, as in "Copy API key". */
  noun: string;
  advice: string;
  create(values: FormValues): Promise<string>;
  onClose(): void;
}

const focusFirstButton = (element: HTMLElement | null): void => element?.querySelector('button')?.focus();

/** Shows a form, and then its result, a key or a one-time link, which is never shown again. */
export function SecretDialog({ title, noun, advice, create, onClose, ...form }: SecretDialogProps): VNode {
  const [secret, setSecret] = useState<string>();
  return (
    <Dialog title={title} onClose={onClose}>
      {secret ? (
        // The button that had the focus is gone.
        <div class="stack" ref={focusFirstButton}>
          <p role="status">
            Copy the {noun} now: it is not shown again. {advice}
          </p>
          <Copyable label={noun} text={secret} />
          <div class="form-actions">
            <Button variant="primary" onClick={onClose}>
              Done
            </Button>
          </div>
        </div>
      ) : (
        <Form
          {...form}
          otherActions={<Button onClick={onClose}>Cancel</Button>}
          onSubmit={(values) => create(values).then(setSecret)}
        />
      )}
    </Dialog>
  );
}
