import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { changes } from '../../api/changes.ts';
import type { Tool } from '../../api/queries.ts';
import { PlanDialog } from '../../parts/plan.tsx';
import { serverPath, setFilters, withFilters } from '../../router.ts';
import { Badge } from '../../ui/feedback.tsx';
import { toastError } from '../../ui/toast.tsx';

interface ToolRowProps {
  serverId: string;
  tool: Tool;
  canEdit: boolean;
  isSelected: boolean;
}

function EffectBadge({ tool }: { tool: Tool }): VNode {
  if (tool.unsupported) return <Badge tone="warning">Unsupported</Badge>;
  if (tool.readOnly) return <Badge>Read</Badge>;
  return tool.destructive ? <Badge tone="danger">Destructive</Badge> : <Badge tone="warning">Write</Badge>;
}

export function ToolRow({ serverId, tool, canEdit, isSelected }: ToolRowProps): VNode {
  const row = useRef<HTMLLIElement>(null);
  // Switching on shows at once, and goes back if the server refuses. Switching off asks first.
  const [pending, setPending] = useState<'enabling' | 'asking'>();

  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);

  async function toggle(): Promise<void> {
    if (pending) return;
    if (tool.enabled) return setPending('asking');
    setPending('enabling');
    await changes.switchTools(serverId, [tool.name], true).apply().catch(toastError);
    setPending(undefined);
  }

  return (
    <li ref={row} data-selected={isSelected}>
      <div>
        <button
          class="row-opener mono"
          type="button"
          aria-expanded={isSelected}
          onClick={() => setFilters({ tool: isSelected ? undefined : tool.name })}
        >
          {tool.name}
        </button>
        {tool.method && (
          <code class="muted">
            {tool.method} {tool.path}
          </code>
        )}
        {tool.unsupported ? (
          <small>{tool.unsupported}</small>
        ) : (
          <small class="description">{tool.description}</small>
        )}
        {isSelected && !tool.unsupported && (
          <a href={withFilters(serverPath(serverId, 'activity'), { tool: tool.name })}>See its requests</a>
        )}
      </div>
      <EffectBadge tool={tool} />
      <button
        class="switch"
        type="button"
        role="switch"
        aria-label={tool.name}
        aria-checked={tool.enabled || pending === 'enabling'}
        aria-busy={pending === 'enabling'}
        disabled={!canEdit || Boolean(tool.unsupported)}
        onClick={toggle}
      />
      {pending === 'asking' && (
        <PlanDialog
          change={changes.switchTools(serverId, [tool.name], false)}
          question={`Disable ${tool.name}?`}
          confirmLabel="Disable"
          onClose={() => setPending(undefined)}
        />
      )}
    </li>
  );
}
