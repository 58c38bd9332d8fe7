import type { VNode } from 'preact';
import type { Stats } from '../api/queries.ts';
import { agentPath } from '../router.ts';
import { Notice } from '../ui/feedback.tsx';

/** Shows a warning for each agent whose anonymous visitors are near their storage limit, or past it. */
export function AnonymousStorageWarnings({ stats }: { stats: Stats }): VNode {
  return (
    <>
      {stats.anonymousStorageWarnings.map(({ agentId, agentName, percentUsed }) => (
        <Notice key={agentId} tone="warning">
          Storage for anonymous visitors of <a href={agentPath(agentId)}>{agentName}</a>{' '}
          {percentUsed < 100
            ? `is ${percentUsed}% full. Once it is full, their new conversations are kept for a day only.`
            : 'is full. They still get answers, but their new conversations are kept for a day only.'}{' '}
          <a href="/docs/_mcpstack/security#storage-for-anonymous-visitors" target="_blank" rel="noopener">
            How to make room
          </a>
        </Notice>
      ))}
    </>
  );
}
