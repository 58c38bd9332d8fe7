import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import { commands, type Plan } from '../../api/commands.ts';
import type { Server } from '../../api/queries.ts';
import { ChangeList } from '../../parts/changes.tsx';
import { readSpec, SpecField, type SpecSource } from '../../parts/spec-field.tsx';
import { useAction } from '../../ui/action.ts';
import { Button } from '../../ui/button.tsx';
import { Segmented } from '../../ui/controls.tsx';
import { Dialog, DialogButton } from '../../ui/dialog.tsx';
import { ErrorNotice, Skeleton } from '../../ui/feedback.tsx';
import { Form } from '../../ui/form.tsx';
import { toast } from '../../ui/toast.tsx';

interface Preview {
  plan: Plan;
  openApiSpec?: string;
}

export function RefreshButton({ server }: { server: Server }): VNode {
  return (
    <DialogButton icon="refresh" dialog={(close) => <RefreshDialog server={server} onClose={close} />}>
      Refresh tools
    </DialogButton>
  );
}

function RefreshDialog({ server, onClose }: { server: Server; onClose(): void }): VNode {
  const [preview, setPreview] = useState<Preview>();
  const cancel = <Button onClick={onClose}>Cancel</Button>;

  async function plan(openApiSpec?: string): Promise<void> {
    setPreview({ plan: await commands.planRefresh(server.id, { openApiSpec }), openApiSpec });
  }

  async function apply(): Promise<void> {
    const { revision } = await commands.refreshServer(server.id, {
      openApiSpec: preview?.openApiSpec,
      previewDigest: preview?.plan.previewDigest,
    });
    onClose();
    toast(`Revision ${revision} is serving.`);
  }

  const needsSpec = server.kind === 'generated' && !server.openApiUrl;
  return (
    <Dialog title="Refresh tools" onClose={onClose}>
      {preview && (
        <Form submitLabel="Apply" otherActions={cancel} onSubmit={apply}>
          <PlanView plan={preview.plan} />
        </Form>
      )}
      {!preview && (needsSpec ? <SpecForm cancel={cancel} onSpec={plan} /> : <Planning plan={plan} />)}
    </Dialog>
  );
}

function Planning({ plan }: { plan(): Promise<void> }): VNode {
  const { error, run } = useAction();
  useEffect(() => void run(plan), []);
  return error ? <ErrorNotice error={error} retry={() => run(plan)} /> : <Skeleton />;
}

function SpecForm({ cancel, onSpec }: { cancel: VNode; onSpec(text?: string): Promise<void> }): VNode {
  const [source, setSource] = useState<SpecSource>('upload');
  return (
    <Form
      submitLabel="Preview"
      otherActions={cancel}
      onSubmit={async (values) => onSpec((await readSpec(source, values)).openApiSpec)}
    >
      <p>This server has no spec URL to read again, so it needs the new spec from you.</p>
      <Segmented
        label="Spec source"
        options={{ upload: 'Upload', paste: 'Paste' }}
        value={source}
        onChange={setSource}
      />
      <SpecField source={source} />
    </Form>
  );
}

function PlanView({ plan: { changes, notes } }: { plan: Plan }): VNode {
  return (
    <>
      {changes.length > 0 && <ChangeList changes={changes} />}
      {notes.map((note) => (
        <p key={note} class="muted">
          {note}
        </p>
      ))}
    </>
  );
}
