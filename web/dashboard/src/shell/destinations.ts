// Finds the pages and resources that the command palette can open.
import type { Route } from '@mcpstack/sdk';
import type { Resource } from '../api/queries.ts';
import { describeResource } from '../parts/resources.ts';
import type { IconName } from '../ui/icon.tsx';
import { sectionOf } from './sections.ts';

export interface Destination {
  name: string;
  kind: string;
  icon: IconName;
  path: string;
}

const mostShown = 50;

/** People look for these things by name, but each is part of a page that is called something else. */
const pageAliases = {
  'Audit log': '/settings',
  'Connect a model': '/models',
  'Invite a member': '/settings/members',
  'Resource grants': '/settings/members',
  'Change password': '/settings/account',
  Theme: '/settings/account',
  'Quotas and credits': '/settings/billing',
};

const pageAt = (name: string, path: string): Destination => ({
  name,
  kind: 'Page',
  icon: sectionOf(path)?.icon ?? 'file',
  path,
});

function resourceAt(resource: Resource): Destination {
  const { noun, icon, path } = describeResource(resource);
  return { name: resource.name, kind: noun, icon, path };
}

function tabsOf(table: Route[], resource: Resource): Destination[] {
  const base = resourceAt(resource);
  return table
    .filter(({ pattern }) => pattern.includes(`/:${resource.type}Id/`))
    .map(({ title, tab }) => ({ ...base, kind: title, path: `${base.path}/${tab}` }));
}

/**
 * Returns the destinations that have every word of the text. A resource's tabs are offered once a second word may
 * be naming one.
 */
export function findDestinations(table: Route[], resources: Resource[], text: string): Destination[] {
  const words = text.toLowerCase().match(/\S+/g) ?? [];
  const candidates = [
    ...table.filter(({ pattern }) => !pattern.includes(':')).map(({ title, pattern }) => pageAt(title, pattern)),
    ...resources.map(resourceAt),
    ...(words.length > 0 ? Object.entries(pageAliases).map(([name, path]) => pageAt(name, path)) : []),
    ...(words.length > 1 ? resources.flatMap((resource) => tabsOf(table, resource)) : []),
  ];
  const leads = ({ name }: Destination): number => Number(name.toLowerCase().startsWith(words[0] ?? ''));
  return candidates
    .filter(({ name, kind, path }) =>
      words.every((word) => `${name} ${kind} ${path}`.toLowerCase().includes(word)),
    )
    .sort((left, right) => leads(right) - leads(left))
    .slice(0, mostShown);
}
