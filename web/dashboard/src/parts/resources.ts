import type { Resource } from '../api/queries.ts';
import { agentPath, gatewayPath, serverPath } from '../router.ts';
import type { IconName } from '../ui/icon.tsx';

export function describeResource({ id, type }: Resource): { noun: string; icon: IconName; path: string } {
  if (type === 'agent') return { noun: 'Agent', icon: 'agent', path: agentPath(id) };
  if (type === 'gateway') return { noun: 'Gateway', icon: 'gateway', path: gatewayPath(id) };
  return { noun: 'Server', icon: 'server', path: serverPath(id) };
}
