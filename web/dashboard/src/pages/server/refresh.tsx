import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { changes } from '../../api/changes.ts';
import type { Server } from '../../api/queries.ts';
import { PlanDialog, useReview } from '../../parts/plan.tsx';
import { readSpec, SpecField, type SpecSource } from '../../parts/spec-field.tsx';
import { Segmented } from '../../ui/controls.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import type { FormValues } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

const wording = { question: 'Refresh tools', confirmLabel: 'Apply', confirmVariant: 'primary' } as const;

const announce = ({ revision }: { revision: number }): void => toast(`Revision ${revision} is serving.`);

export function RefreshButton({ server }: { server: Server }): VNode {
  const needsSpec = server.kind === 'generated' && !server.openApiUrl;
  const dialog = (close: () => void): VNode =>
    needsSpec ? (
      <SpecDialog serverId={server.id} onClose={close} />
    ) : (
      <PlanDialog {...wording} change={changes.refreshServer(server.id)} onDone={announce} onClose={close} />
    );
  return (
    <DialogButton icon="refresh" dialog={dialog}>
      Refresh tools
    </DialogButton>
  );
}

function SpecDialog({ serverId, onClose }: { serverId: string; onClose(): void }): VNode {
  const [source, setSource] = useState<SpecSource>('upload');
  const review = useReview();

  async function preview(values: FormValues): Promise<void> {
    const { openApiSpec } = await readSpec(source, values);
    announce(await review.submit(changes.refreshServer(serverId, openApiSpec), wording, () => true));
  }

  return (
    <FormDialog title="New spec" submitLabel="Preview" next={review.dialog} onSubmit={preview} onClose={onClose}>
      <p>This server has no spec URL to read again, so it needs the new spec from you.</p>
      <Segmented
        label="Spec source"
        options={{ upload: 'Upload', paste: 'Paste' }}
        value={source}
        onChange={setSource}
      />
      <SpecField source={source} />
    </FormDialog>
  );
}
