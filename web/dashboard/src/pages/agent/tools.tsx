import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { type Agent, largestPage, queries } from '../../api/queries.ts';
import { canGiveToAgent } from '../../parts/built-in.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Empty, Loaded } from '../../ui/feedback.tsx';
import { SelectField } from '../../ui/form.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import { ServerTools } from './server-tools.tsx';
import { TrustDialog } from './trust.tsx';

const legend = {
  'Needs approval': 'A signed-in user approves each call.',
  Read: 'Runs at once for a signed-in user.',
  'Public read': 'Runs at once for anyone who has the embed key.',
};

export function ToolCards({ agent }: { agent: Agent }): VNode {
  const [toAskAbout, setToAskAbout] = useState<string[]>([]);
  const add = (
    <DialogButton
      icon="plus"
      dialog={(close) => <AddServerDialog agent={agent} onHeld={setToAskAbout} onClose={close} />}
    >
      Add server
    </DialogButton>
  );
  return (
    <>
      <Card
        title="Servers and tools"
        description="The agent can call only the tools allowed here."
        actions={agent.canEdit && add}
      >
        {agent.servers.length === 0 ? <Empty title="No servers yet" /> : <Facts facts={legend} />}
      </Card>
      {agent.servers.map((server) => (
        <ServerTools key={server.id} agent={agent} server={server} />
      ))}
      {toAskAbout.length > 0 && (
        <TrustDialog agent={agent} serverIds={toAskAbout} onClose={() => setToAskAbout([])} />
      )}
    </>
  );
}

interface AddServerProps {
  agent: Agent;
  /** Receives the servers whose reads may need approval now that one has been added. */
  onHeld(serverIds: string[]): void;
  onClose(): void;
}

function AddServerDialog({ agent, onHeld, onClose }: AddServerProps): VNode {
  const serverIds = agent.servers.map(({ id }) => id);
  async function add(serverId: string): Promise<void> {
    const { heldServerIds } = await commands.updateAgent(agent.id, { serverIds: [...serverIds, serverId] });
    onHeld(heldServerIds.filter((id) => !agent.heldServerIds.includes(id)));
  }
  return (
    <FormDialog
      title="Add a server"
      submitLabel="Add"
      onSubmit={(values) => add(values.text('serverId'))}
      onClose={onClose}
    >
      <Loaded state={useQuery(queries.servers(largestPage))}>
        {({ items }) => (
          <SelectField
            label="Server"
            name="serverId"
            options={items.filter((server) => canGiveToAgent(server) && !serverIds.includes(server.id))}
            hint="Its enabled tools are allowed, and each needs approval at first."
            required
          />
        )}
      </Loaded>
    </FormDialog>
  );
}
