import type { VNode } from 'preact';
import { revalidate } from '../api/cache.ts';
import type { Change } from '../api/changes.ts';
import { navigate } from '../router.ts';
import { Card } from '../ui/layout.tsx';
import { toast } from '../ui/toast.tsx';
import { PlanButton } from './plan.tsx';

interface DeletionProps {
  noun: string;
  name: string;
  consequence: string;
  listPath: string;
  deletion: Change;
}

export function DeletionCard({ noun, name, consequence, listPath, deletion }: DeletionProps): VNode {
  function leave(): void {
    navigate(listPath);
    toast(`${name} is deleted.`);
    void revalidate();
  }

  const action = (
    <PlanButton
      variant="danger"
      change={deletion}
      question={`Delete ${name}?`}
      remark="This cannot be undone."
      confirmLabel="Delete for good"
      onDone={leave}
    >
      Delete {noun}
    </PlanButton>
  );
  return <Card title={`Delete this ${noun}`} description={consequence} actions={action} />;
}
