import type { PageContext } from '@mcpstack/sdk';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect } from 'preact/hooks';
import type { QueryState } from '../api/cache.ts';
import { ApiError } from '../api/client.ts';
import { withFilters } from '../router.ts';
import { Store } from '../store.ts';
import { LinkButton } from '../ui/button.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { PageHeader, Tabs } from '../ui/layout.tsx';

/** This maps the id of the resource on screen to its name, for the operator's context chips. */
export const resourceNames = new Store<Record<string, string>>({});

interface Named {
  id: string;
  name: string;
}

interface ResourceProps<Data> {
  noun: string;
  listPath: string;
  state: QueryState<Data>;
  children(data: Data): ComponentChildren;
}

/** Frames the page of one server, agent, Gateway or directory entry, which may not exist. */
export function ResourcePage<Data extends Named>({ noun, listPath, state, children }: ResourceProps<Data>): VNode {
  const { data, error } = state;
  useEffect(() => {
    if (data) resourceNames.value = { [data.id]: data.name };
  }, [data?.id, data?.name]);

  const back = <LinkButton href={listPath}>Back to the list</LinkButton>;
  if (error instanceof ApiError && error.status === 404) {
    return <PageHeader title={`${noun} not found`} description={error.message} actions={back} />;
  }
  return (
    <>
      {!data && error && <PageHeader title={noun} actions={back} />}
      <Loaded state={state}>{children}</Loaded>
    </>
  );
}

interface Tab<Props> {
  /** The name is that of the tab in the route table. */
  name: string;
  label: string;
  Content(props: Props): VNode;
}

export type TabList<Props> = [Tab<Props>, ...Tab<Props>[]];

interface ResourceTabsProps<Props> {
  noun: string;
  /** This is the path of the first tab. The other tabs add their name to it. */
  path: string;
  tabs: TabList<Props>;
  props: Props;
}

/**
 * Renders the links to a resource's tabs, which keep a time range that was picked, and the content of the current
 * one.
 */
export function ResourceTabs<Props extends { page: PageContext }>({
  noun,
  path,
  tabs,
  props,
}: ResourceTabsProps<Props>): VNode {
  const { tab, rangeIsDefault } = props.page;
  const range = rangeIsDefault ? undefined : props.page.range;
  const current = tabs.find(({ name }) => name === tab) ?? tabs[0];
  const links = tabs.map(({ name, label }, index) => ({
    label,
    href: withFilters(index === 0 ? path : `${path}/${name}`, { range }),
    isCurrent: name === current.name,
  }));
  return (
    <>
      <Tabs label={noun} tabs={links} />
      <current.Content {...props} />
    </>
  );
}
