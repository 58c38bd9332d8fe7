import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { type Agent, everything, queries } from '../../api/queries.ts';
import { canGiveToAgent } from '../../parts/built-in.ts';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Empty, Loaded } from '../../ui/feedback.tsx';
import { SelectField } from '../../ui/form.tsx';
import { Card, Facts } from '../../ui/layout.tsx';
import { ServerTools } from './server-tools.tsx';

const legend = {
  'Needs approval': 'A signed-in user approves each call.',
  Read: 'Runs at once for a signed-in user.',
  'Public read': 'Runs at once for anyone who has the embed key.',
};

export function ToolCards({ agent }: { agent: Agent }): VNode {
  const add = (
    <DialogButton icon="plus" dialog={(close) => <AddServerDialog agent={agent} onClose={close} />}>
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
    </>
  );
}

function AddServerDialog({ agent, onClose }: { agent: Agent; onClose(): void }): VNode {
  const serverIds = agent.servers.map(({ id }) => id);
  return (
    <FormDialog
      title="Add a server"
      submitLabel="Add"
      onSubmit={(values) => commands.updateAgent(agent.id, { serverIds: [...serverIds, values.text('serverId')] })}
      onClose={onClose}
    >
      <Loaded state={useQuery(queries.servers(everything))}>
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
