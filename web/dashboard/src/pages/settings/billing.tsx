import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { type Analytics, queries, type Stats } from '../../api/queries.ts';
import { formatCost, formatCount, formatDay } from '../../format.ts';
import { type Quota, Quotas } from '../../parts/quotas.tsx';
import { RangePicker } from '../../parts/traffic.tsx';
import { DialogButton, FormDialog } from '../../ui/dialog.tsx';
import { Empty, Loaded, NoPermission } from '../../ui/feedback.tsx';
import { type FormValues, InputField } from '../../ui/form.tsx';
import { Card } from '../../ui/layout.tsx';
import { type Column, LongTable } from '../../ui/table.tsx';
import type { PageProps } from '../props.ts';
import { SettingsHeader } from './header.tsx';

type Billing = NonNullable<Stats['billing']>;
type CreditEntry = NonNullable<Analytics['creditLedger']>[number] & { id: number };

const ledgerColumns: Column<CreditEntry>[] = [
  { label: 'Day', cell: (entry) => <span class="muted">{formatDay(entry.day)}</span> },
  { label: 'Agent', kind: 'main', cell: (entry) => entry.agent },
  { label: 'Model calls', kind: 'end', optional: true, cell: (entry) => formatCount(entry.modelCalls) },
  { label: 'Cost', kind: 'end', cell: formatCost },
];

export function BillingPage(props: PageProps): VNode {
  return (
    <>
      <SettingsHeader page={props.page} description="Plan limits and AI credits. MCP Stack takes no payments." />
      {props.me.permissions.viewBilling ? (
        <PlanAndCredits {...props} />
      ) : (
        <NoPermission>Billing is for owners, admins and developers.</NoPermission>
      )}
    </>
  );
}

function PlanAndCredits({ page, me }: PageProps): VNode {
  const stats = useQuery(queries.stats());
  const analytics = useQuery(queries.analytics({ range: page.range }));
  const billing = stats.data?.billing;
  const hasUnpriced = analytics.data?.creditLedger?.some((entry) => entry.unpricedTokens > 0);
  const whoSets = me.managesInstallation ? '' : " The installation's administrator sets the limits.";
  return (
    <>
      <Card
        title={billing ? `${billing.plan} plan` : 'Plan'}
        description={`Monthly counts start again on the first of the month, UTC.${whoSets}`}
        actions={
          me.managesInstallation &&
          billing && <LimitsButton organizationId={me.permissions.organizationId} billing={billing} />
        }
      >
        <Loaded state={stats}>{() => <Quotas quotas={billing?.quotas ?? []} />}</Loaded>
      </Card>
      <Card
        title="Credit activity"
        description={hasUnpriced && 'Each million tokens of an unpriced model use up $1 of credits.'}
        actions={<RangePicker page={page} />}
      >
        <Loaded state={analytics}>
          {({ range, creditLedger = [] }) => (
            <LongTable
              key={range}
              label="Credit activity"
              columns={ledgerColumns}
              rows={creditLedger.map((entry, id) => ({ ...entry, id }))}
              empty={<Empty title="No credits were spent in this range" />}
            />
          )}
        </Loaded>
      </Card>
    </>
  );
}

function LimitsButton({ organizationId, billing }: { organizationId: string; billing: Billing }): VNode {
  const save = (values: FormValues): Promise<unknown> =>
    commands.setPlan(organizationId, {
      planName: values.text('planName'),
      maxServers: values.number('maxServers'),
      maxAgents: values.number('maxAgents'),
      maxGateways: values.number('maxGateways'),
      monthlyToolCalls: values.number('monthlyToolCalls'),
      monthlyCreditsUsd: values.number('monthlyCreditsUsd'),
    });

  const limitField = (name: Quota['name'], argument: string, label: string): VNode => (
    <InputField
      label={label}
      name={argument}
      type="number"
      min={0}
      step={name === 'credits' ? 'any' : undefined}
      placeholder="No limit"
      defaultValue={String(billing.quotas.find((quota) => quota.name === name)?.limit ?? '')}
    />
  );
  const dialog = (close: () => void): VNode => (
    <FormDialog title="Plan limits" submitLabel="Save limits" onSubmit={save} onClose={close}>
      <InputField label="Plan name" name="planName" defaultValue={billing.plan} required />
      <div class="fields">
        {limitField('servers', 'maxServers', 'Servers')}
        {limitField('agents', 'maxAgents', 'Agents')}
        {limitField('gateways', 'maxGateways', 'Gateways')}
      </div>
      <div class="fields">
        {limitField('tool_calls', 'monthlyToolCalls', 'Tool calls a month')}
        {limitField('credits', 'monthlyCreditsUsd', 'AI credits a month, USD')}
      </div>
    </FormDialog>
  );
  return <DialogButton dialog={dialog}>Set limits</DialogButton>;
}
