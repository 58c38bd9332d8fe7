import type { VNode } from 'preact';
import type { Tool } from '../api/queries.ts';

const namesListed = 12;

export function matchingTools(tools: Tool[], search: string): Tool[] {
  const words = search.toLowerCase().split(/\s+/);
  return tools.filter(({ name, method, path, description }) => {
    const text = [name, method, path, description].join(' ').toLowerCase();
    return words.every((word) => text.includes(word));
  });
}

export function ToolNames({ names }: { names: string[] }): VNode {
  return (
    <p>
      <code>{names.slice(0, namesListed).join(', ')}</code>
      {names.length > namesListed && ` and ${names.length - namesListed} more`}
    </p>
  );
}
