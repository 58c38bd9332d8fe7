import type { VNode } from 'preact';
import type { Stats } from '../api/queries.ts';
import { serverPath } from '../router.ts';
import { Empty } from '../ui/feedback.tsx';
import { Status } from './status.tsx';

export function Health({ stats: { serverCount, issues } }: { stats: Stats }): VNode {
  if (serverCount === 0) {
    return (
      <Empty title="No servers yet">
        Generate one from an OpenAPI file or the <a href="/mcp-directory">directory</a>, or ask the operator to.
      </Empty>
    );
  }
  if (issues.length === 0) {
    return (
      <p class="row">
        <Status status="healthy" /> No server needs attention.
      </p>
    );
  }
  return (
    <ul class="list">
      {issues.map((server) => (
        <li key={server.id}>
          <div>
            <a class="row-opener" href={serverPath(server.id)}>
              {server.name}
            </a>
            <small>{server.statusReason}</small>
          </div>
          <Status status={server.status} />
        </li>
      ))}
    </ul>
  );
}
