import type { VNode } from 'preact';
import type { Stats } from '../api/queries.ts';
import { formatCount, formatDollars } from '../format.ts';

export type Quota = NonNullable<Stats['billing']>['quotas'][number];

const quotaLabels: Record<Quota['name'], string> = {
  servers: 'Servers',
  agents: 'Agents',
  gateways: 'Gateways',
  tool_calls: 'Tool calls this month',
  credits: 'AI credits this month',
};

const nearLimitShare = 0.8;

interface MeterProps {
  label: string;
  used: number;
  limit?: number;
  format(value: number): string;
}

export function Meter({ label, used, limit, format }: MeterProps): VNode {
  return (
    <div class="quota">
      <span>{label}</span>
      <span class="muted">
        {limit === undefined ? `${format(used)}, no limit` : `${format(used)} of ${format(limit)}`}
      </span>
      {limit !== undefined && (
        <progress
          aria-label={label}
          max={limit || 1}
          value={used}
          data-tone={used >= limit * nearLimitShare ? 'warning' : undefined}
        />
      )}
    </div>
  );
}

export function Quotas({ quotas }: { quotas: Quota[] }): VNode {
  return (
    <>
      {quotas.map(({ name, used, limit }) => (
        <Meter
          key={name}
          label={quotaLabels[name]}
          used={used}
          limit={limit}
          format={name === 'credits' ? formatDollars : formatCount}
        />
      ))}
    </>
  );
}
