import type { VNode } from 'preact';
import { commands } from '../../api/commands.ts';
import type { Agent } from '../../api/queries.ts';
import { useAction } from '../../ui/action.ts';
import { Button } from '../../ui/button.tsx';
import { ConfirmButton, FormDialog } from '../../ui/dialog.tsx';
import { ErrorNotice } from '../../ui/feedback.tsx';
import { CheckboxField } from '../../ui/form.tsx';

interface TrustDialogProps {
  agent: Agent;
  /** The dialog asks about these servers. */
  serverIds: string[];
  onClose(): void;
}

export function TrustDialog({ agent, serverIds, onClose }: TrustDialogProps): VNode {
  async function trust(chosen: string[]): Promise<void> {
    if (chosen.length === 0) return;
    await commands.updateAgent(agent.id, { trustedServerIds: [...agent.trustedServerIds, ...chosen] });
  }
  return (
    <FormDialog
      title={`Which servers may see the data of ${agent.name}?`}
      submitLabel="Save"
      onSubmit={(values) => trust(values.checked('serverIds'))}
      onClose={onClose}
    >
      <p>
        Its servers are on different hosts, and a misled model could pass what one answered to another. So once a
        conversation holds results from one host, a read on another needs the user's approval, and is refused for
        anonymous visitors.
      </p>
      <fieldset class="checkboxes">
        <legend>Trust with the agent's data</legend>
        {agent.servers
          .filter(({ id }) => serverIds.includes(id))
          .map(({ id, name }) => (
            <CheckboxField key={id} label={name} name="serverIds" value={id} />
          ))}
        <small>Reads on a trusted server run at once. Trust your own APIs, and not those of other parties.</small>
      </fieldset>
    </FormDialog>
  );
}

/** Shows whether a server is trusted. Renders nothing while the agent has one host and no trusted server. */
export function ServerTrust({ agent, server }: { agent: Agent; server: Agent['servers'][number] }): VNode | null {
  const { busy, error, run } = useAction();
  const others = agent.trustedServerIds.filter((id) => id !== server.id);
  const setTrusted = (trustedServerIds: string[]): Promise<unknown> =>
    commands.updateAgent(agent.id, { trustedServerIds });

  if (agent.heldServerIds.includes(server.id)) {
    return (
      <div class="row">
        <small>Not trusted with the agent's data: after results from another host, its reads need approval.</small>
        {agent.canEdit && (
          <ConfirmButton
            question={`Trust ${server.name} with the data of ${agent.name}?`}
            consequence="Its reads will run without approval, even when they carry what the agent's other servers answered."
            confirmLabel="Trust server"
            onConfirm={() => setTrusted([...others, server.id])}
          >
            Trust
          </ConfirmButton>
        )}
      </div>
    );
  }
  if (!agent.trustedServerIds.includes(server.id)) return null;
  return (
    <>
      <div class="row">
        <small>Trusted with the agent's data: its reads run at once, whatever the conversation holds.</small>
        {agent.canEdit && (
          <Button busy={busy} onClick={() => run(() => setTrusted(others))}>
            Stop trusting
          </Button>
        )}
      </div>
      <ErrorNotice error={error} />
    </>
  );
}
