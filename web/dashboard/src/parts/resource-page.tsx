import type { ComponentChildren, VNode } from 'preact';
import type { QueryState } from '../api/cache.ts';
import { ApiError } from '../api/client.ts';
import { LinkButton } from '../ui/button.tsx';
import { Loaded } from '../ui/feedback.tsx';
import { PageHeader } from '../ui/layout.tsx';

interface ResourceProps<Data> {
  noun: string;
  listPath: string;
  state: QueryState<Data>;
  children(data: Data): ComponentChildren;
}

/** The page of one server, agent or Gateway, which may not exist. */
export function ResourcePage<Data>({ noun, listPath, state, children }: ResourceProps<Data>): VNode {
  const { data, error } = state;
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
