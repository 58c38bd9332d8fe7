import type { IconName } from '../ui/icon.tsx';

interface Section {
  path: string;
  label: string;
  icon: IconName;
}

/** This maps the path of each tab of the settings to its label. */
export const settingsPages: Record<string, string> = {
  '/settings': 'Organization',
  '/settings/members': 'Members',
  '/settings/billing': 'Billing',
  '/domains': 'Domains',
  '/sso': 'SSO',
  '/settings/account': 'Account',
};

/** The navigation shows these groups of sections, in this order. */
export const groups: { label?: string; sections: Section[] }[] = [
  { sections: [{ path: '/', label: 'Home', icon: 'home' }] },
  {
    label: 'Build',
    sections: [
      { path: '/mcp-servers', label: 'MCP servers', icon: 'server' },
      { path: '/mcp-directory', label: 'Directory', icon: 'grid' },
      { path: '/gateways', label: 'Gateways', icon: 'gateway' },
      { path: '/multi-mcp', label: 'Multi-MCP', icon: 'layers' },
      { path: '/agents', label: 'Agents', icon: 'agent' },
      { path: '/widget-builder', label: 'Widget builder', icon: 'widget' },
    ],
  },
  {
    label: 'Observe',
    sections: [
      { path: '/monitoring', label: 'Monitoring', icon: 'pulse' },
      { path: '/usage', label: 'Usage', icon: 'bars' },
      { path: '/conversations', label: 'Conversations', icon: 'chat' },
      { path: '/deployments', label: 'Deployments', icon: 'upload' },
    ],
  },
  {
    label: 'Manage',
    sections: [
      { path: '/models', label: 'Models', icon: 'chip' },
      { path: '/api-keys', label: 'API keys', icon: 'key' },
      { path: '/auth-config', label: 'Authentication', icon: 'shield' },
      { path: '/oauth-connect', label: 'OAuth connections', icon: 'plug' },
      { path: '/settings', label: 'Settings', icon: 'sliders' },
    ],
  },
];

const sections = groups.flatMap((group) => group.sections);

export function sectionOf(path: string): Section | undefined {
  const own = path in settingsPages ? '/settings' : path;
  return sections.find((section) => own === section.path || own.startsWith(`${section.path}/`));
}
