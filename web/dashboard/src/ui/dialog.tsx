import type { ComponentChildren, RefObject, VNode } from 'preact';
import { useContext, useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { KeepOpenContext } from './action.ts';
import { Button } from './button.tsx';
import { Form, type FormValues } from './form.tsx';
import { Icon } from './icon.tsx';

interface DialogProps {
  title: string;
  children: ComponentChildren;
  /** A sheet takes the screen's height, for long content. */
  look?: 'sheet';
  onClose(): void;
}

/** Keeps a <dialog> open for as long as it is rendered. */
export function useModal(): RefObject<HTMLDialogElement | null> {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike mere removal, gives the focus back.
    return () => element?.close();
  }, []);
  return dialog;
}

/**
 * A dialog cannot be dismissed while a form in it is being submitted, since that would not stop the submission.
 */
export function Dialog({ title, children, look, onClose }: DialogProps): VNode {
  const titleId = useId();
  const dialog = useModal();
  const keepOuterOpen = useContext(KeepOpenContext);
  const [submissions, setSubmissions] = useState(0);
  const isSubmitting = submissions > 0;

  function keepOpen(work: Promise<unknown>): Promise<unknown> {
    setSubmissions((count) => count + 1);
    return keepOuterOpen(work).finally(() => setSubmissions((count) => count - 1));
  }

  function closed(): void {
    // Removal closes it too, and that must not close a dialog that has taken its place.
    if (!dialog.current?.isConnected) return;
    // A browser that does not know `closedby` lets Escape through.
    if (isSubmitting) dialog.current.showModal();
    else onClose();
  }

  const dismissal = look === 'sheet' ? 'any' : 'closerequest';
  return (
    <dialog
      ref={dialog}
      class="dialog"
      data-look={look}
      closedby={isSubmitting ? 'none' : dismissal}
      aria-labelledby={titleId}
      onClose={closed}
    >
      <h2 id={titleId}>{title}</h2>
      <KeepOpenContext.Provider value={keepOpen}>{children}</KeepOpenContext.Provider>
      <button class="icon-button" type="button" aria-label="Close" disabled={isSubmitting} onClick={onClose}>
        <Icon name="close" />
      </button>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel: string;
  variant?: 'primary' | 'danger';
  /** The submission may open this further dialog above the form's own. */
  next?: VNode;
  onSubmit(values: FormValues): Promise<unknown>;
}

/** Shows a form in a dialog, which closes once the form has been submitted with success. */
export function FormDialog({ title, next, onClose, onSubmit, ...form }: FormDialogProps): VNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        {...form}
        otherActions={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={(values) => onSubmit(values).then(onClose)}
      />
      {next}
    </Dialog>
  );
}

type DialogButtonProps = Omit<Parameters<typeof Button>[0], 'onClick'> & { dialog(close: () => void): VNode };

export function DialogButton({ dialog, ...button }: DialogButtonProps): VNode {
  const [isOpen, setOpen] = useState(false);
  return (
    <>
      <Button {...button} onClick={() => setOpen(true)} />
      {isOpen && dialog(() => setOpen(false))}
    </>
  );
}

interface ConfirmButtonProps extends Omit<DialogButtonProps, 'dialog'> {
  question: string;
  consequence: string;
  confirmLabel: string;
  onConfirm(): Promise<unknown>;
}

/** Asks before something that is hard to take back. */
export function ConfirmButton({
  question,
  consequence,
  confirmLabel,
  onConfirm,
  ...button
}: ConfirmButtonProps): VNode {
  const dialog = (close: () => void): VNode => (
    <FormDialog title={question} submitLabel={confirmLabel} variant="danger" onSubmit={onConfirm} onClose={close}>
      <p>{consequence}</p>
    </FormDialog>
  );
  return <DialogButton {...button} dialog={dialog} />;
}
