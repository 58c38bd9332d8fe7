import type { VNode } from 'preact';
import { useState } from 'preact/hooks';
import { useQuery } from '../api/cache.ts';
import { commands } from '../api/commands.ts';
import { type Agent, type AgentSummary, largestPage, queries } from '../api/queries.ts';
import { absent, formatCost, formatCount, formatDollars } from '../format.ts';
import { canGiveToAgent } from '../parts/built-in.ts';
import { agentPath, navigate } from '../router.ts';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Badge, Loaded } from '../ui/feedback.tsx';
import { CheckboxField, type FormValues, InputField, TextAreaField } from '../ui/form.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import { TrustDialog } from './agent/trust.tsx';
import type { PageProps } from './props.ts';

const columns: Column<AgentSummary>[] = [
  {
    label: 'Agent',
    kind: 'main',
    cell: (agent) => (
      <>
        <span class="row">
          <a class="row-opener" href={agentPath(agent.id)}>
            {agent.name}
          </a>
          {agent.builtIn && <Badge>Built in</Badge>}
          {agent.conversationsToReview > 0 && (
            <Badge tone="warning">{agent.conversationsToReview} to review</Badge>
          )}
        </span>
        <small>{agent.description}</small>
      </>
    ),
  },
  { label: 'Servers', kind: 'end', optional: true, cell: (agent) => agent.servers.length },
  { label: 'Chats, 30d', kind: 'end', cell: (agent) => formatCount(agent.conversations30d) },
];

const spendColumn: Column<AgentSummary> = {
  label: 'This month',
  kind: 'end',
  optional: true,
  cell: ({ budget }) => {
    if (!budget) return absent;
    const spent = formatCost({ ...budget, costUsd: budget.spentUsd });
    return budget.limitUsd === undefined ? spent : `${spent} of ${formatDollars(budget.limitUsd)}`;
  },
};

export function AgentsPage({ me }: PageProps): VNode {
  const [toAskAbout, setToAskAbout] = useState<Agent>();
  const open = (agent: Agent): void => navigate(agentPath(agent.id));
  const created = (agent: Agent): void => (agent.heldServerIds.length > 0 ? setToAskAbout(agent) : open(agent));
  const create = (
    <DialogButton
      variant="primary"
      icon="plus"
      dialog={(close) => <NewAgentDialog onCreated={created} onClose={close} />}
    >
      New agent
    </DialogButton>
  );
  return (
    <>
      <PageHeader
        title="Agents"
        description="Each is a chat for your app, with its own instructions and tools."
        actions={me.permissions.manageAgents && create}
      />
      <div class="card">
        <PagedTable
          label="Agents"
          query={queries.agents}
          pageSize={50}
          columns={me.permissions.viewBilling ? [...columns, spendColumn] : columns}
        />
      </div>
      {toAskAbout && (
        <TrustDialog agent={toAskAbout} serverIds={toAskAbout.heldServerIds} onClose={() => open(toAskAbout)} />
      )}
    </>
  );
}

function createAgent(values: FormValues): Promise<Agent> {
  return commands.createAgent({
    name: values.text('name'),
    description: values.optional('description'),
    prompt: values.optional('prompt'),
    serverIds: values.checked('serverIds'),
  });
}

function NewAgentDialog({ onCreated, onClose }: { onCreated(agent: Agent): void; onClose(): void }): VNode {
  return (
    <FormDialog
      title="New agent"
      submitLabel="Create agent"
      onSubmit={(values) => createAgent(values).then(onCreated)}
      onClose={onClose}
    >
      <InputField label="Name" name="name" required />
      <InputField label="Description" name="description" hint="Optional." />
      <TextAreaField
        label="Prompt"
        name="prompt"
        rows={4}
        hint="Optional. What it is for, and how it should answer."
      />
      <fieldset class="checkboxes">
        <legend>Servers</legend>
        <Loaded state={useQuery(queries.servers(largestPage))}>
          {({ items }) =>
            items
              .filter(canGiveToAgent)
              .map(({ id, name }) => <CheckboxField key={id} label={name} name="serverIds" value={id} />)
          }
        </Loaded>
        <small>Each call waits for the user's approval until you confirm which tools only read.</small>
      </fieldset>
    </FormDialog>
  );
}
