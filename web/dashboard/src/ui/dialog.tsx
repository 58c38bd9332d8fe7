import type { ComponentChildren, VNode } from 'preact';
import { useId, useLayoutEffect, useRef, useState } from 'preact/hooks';
import { Button } from './button.tsx';
import { Form, type FormValues } from './form.tsx';
import { Icon } from './icon.tsx';

interface DialogProps {
  title: string;
  children: ComponentChildren;
  onClose(): void;
}

/** Open for as long as it is rendered. */
export function Dialog({ title, children, onClose }: DialogProps): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const titleId = useId();

  useLayoutEffect(() => {
    const element = dialog.current;
    element?.showModal();
    // Closing, unlike mere removal, gives the focus back.
    return () => element?.close();
  }, []);

  return (
    <dialog ref={dialog} class="dialog" aria-labelledby={titleId} onClose={onClose}>
      <h2 id={titleId}>{title}</h2>
      {children}
      <button class="icon-button" type="button" aria-label="Close" onClick={onClose}>
        <Icon name="close" />
      </button>
    </dialog>
  );
}

interface FormDialogProps extends DialogProps {
  submitLabel: string;
  variant?: 'primary' | 'danger';
  onSubmit(values: FormValues): Promise<unknown>;
}

/** Closes once its form has been submitted with success. */
export function FormDialog({ title, onClose, onSubmit, ...form }: FormDialogProps): VNode {
  return (
    <Dialog title={title} onClose={onClose}>
      <Form
        {...form}
        otherActions={<Button onClick={onClose}>Cancel</Button>}
        onSubmit={(values) => onSubmit(values).then(onClose)}
      />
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
