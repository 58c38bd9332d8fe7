import type { VNode } from 'preact';
import type { AuditEvent } from '../api/queries.ts';

/** Shows the before and after of each thing that a write changes. */
export function ChangeList({ changes }: Pick<AuditEvent, 'changes'>): VNode {
  return (
    <dl class="facts changes">
      {changes.map(({ label, before, after }, index) => (
        <div key={index}>
          <dt>{label}</dt>
          <dd>
            {before !== undefined && <del>{before}</del>} {after !== undefined && <ins>{after}</ins>}
          </dd>
        </div>
      ))}
    </dl>
  );
}
