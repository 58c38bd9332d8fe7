import type { ComponentChildren, VNode } from 'preact';
import { settingsPages } from '../../shell/sections.ts';
import { PageHeader, Tabs } from '../../ui/layout.tsx';
import type { ResolvedPage } from '../props.ts';

interface SettingsHeaderProps {
  page: ResolvedPage;
  description: string;
  actions?: ComponentChildren;
}

export function SettingsHeader({ page, ...header }: SettingsHeaderProps): VNode {
  const tabs = Object.entries(settingsPages).map(([href, label]) => ({
    label,
    href,
    isCurrent: href === page.pattern,
  }));
  return (
    <>
      <PageHeader title={page.title} {...header} />
      <Tabs label="Settings" tabs={tabs} />
    </>
  );
}
