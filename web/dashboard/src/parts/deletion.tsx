import type { VNode } from 'preact';
import { revalidate } from '../api/cache.ts';
import { navigate } from '../router.ts';
import { ConfirmButton } from '../ui/dialog.tsx';
import { Card } from '../ui/layout.tsx';
import { toast } from '../ui/toast.tsx';

interface DeletionProps {
  noun: string;
  name: string;
  consequence: string;
  listPath: string;
  remove(): Promise<unknown>;
}

export function DeletionCard({ noun, name, consequence, listPath, remove }: DeletionProps): VNode {
  async function removeAndLeave(): Promise<void> {
    await remove();
    navigate(listPath);
    toast(`${name} is deleted.`);
    void revalidate();
  }

  const action = (
    <ConfirmButton
      variant="danger"
      question={`Delete ${name}?`}
      consequence={`${consequence} This cannot be undone.`}
      confirmLabel="Delete for good"
      onConfirm={removeAndLeave}
    >
      Delete {noun}
    </ConfirmButton>
  );
  return <Card title={`Delete this ${noun}`} description={consequence} actions={action} />;
}
