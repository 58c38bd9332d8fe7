import type { VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { commands } from '../../api/commands.ts';
import type { Tool } from '../../api/queries.ts';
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
  // The switch moves at once, and goes back if the server refuses.
  const [wanted, setWanted] = useState<boolean>();
  const isOn = wanted ?? tool.enabled;

  useEffect(() => {
    if (isSelected) row.current?.scrollIntoView({ block: 'nearest' });
  }, [isSelected]);

  async function toggle(): Promise<void> {
    if (wanted !== undefined) return;
    setWanted(!isOn);
    await commands.setToolsEnabled(serverId, [tool.name], !isOn).catch(toastError);
    setWanted(undefined);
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
        aria-checked={isOn}
        aria-busy={wanted !== undefined}
        disabled={!canEdit || Boolean(tool.unsupported)}
        onClick={toggle}
      />
    </li>
  );
}
