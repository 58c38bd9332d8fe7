import type { IconName } from '../ui/icon.tsx';

interface Section {
  path: string;
  label: string;
  icon: IconName;
}

/** The entries of the navigation. */
export const sections: Section[] = [
  { path: '/', label: 'Home', icon: 'home' },
  { path: '/mcp-servers', label: 'MCP servers', icon: 'server' },
  { path: '/gateways', label: 'Gateways', icon: 'gateway' },
  { path: '/agents', label: 'Agents', icon: 'agent' },
];

export const sectionOf = (path: string): Section | undefined =>
  sections.find((section) => path === section.path || path.startsWith(`${section.path}/`));
