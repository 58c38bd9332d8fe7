import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import { type Gateway, queries } from '../api/queries.ts';
import { gatewayPath, navigate } from '../router.ts';
import { DialogButton, FormDialog } from '../ui/dialog.tsx';
import { Empty } from '../ui/feedback.tsx';
import { type FormValues, InputField } from '../ui/form.tsx';
import { PageHeader } from '../ui/layout.tsx';
import { type Column, PagedTable } from '../ui/table.tsx';
import type { PageProps } from './registry.tsx';

const columns: Column<Gateway>[] = [
  {
    label: 'Gateway',
    kind: 'main',
    cell: (gateway) => (
      <>
        <a class="row-opener" href={gatewayPath(gateway.id)}>
          {gateway.name}
        </a>
        <small>{gateway.description}</small>
      </>
    ),
  },
  { label: 'Servers', kind: 'end', cell: (gateway) => gateway.servers.length },
  { label: 'Active grants', kind: 'end', optional: true, cell: (gateway) => gateway.activeGrantCount },
];

async function create(values: FormValues): Promise<void> {
  const gateway = await commands.createGateway({
    name: values.text('name'),
    description: values.optional('description'),
  });
  navigate(gatewayPath(gateway.id));
}

function newGatewayDialog(close: () => void): VNode {
  return (
    <FormDialog title="New Gateway" submitLabel="Create Gateway" onSubmit={create} onClose={close}>
      <InputField label="Name" name="name" required />
      <InputField label="Description" name="description" hint="Optional." />
    </FormDialog>
  );
}

export function GatewaysPage({ me }: PageProps): VNode {
  return (
    <>
      <PageHeader
        title="Gateways"
        description="One URL for several servers, which MCP clients sign in to with OAuth."
        actions={
          me.permissions.manageGateways && (
            <DialogButton variant="primary" icon="plus" dialog={newGatewayDialog}>
              New Gateway
            </DialogButton>
          )
        }
      />
      <div class="card">
        <PagedTable
          label="Gateways"
          query={queries.gateways}
          pageSize={50}
          columns={columns}
          empty={
            <Empty title="No Gateways yet">With one, people connect their MCP clients without an API key.</Empty>
          }
        />
      </div>
    </>
  );
}
