import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { queries } from '../api/queries.ts';

/** Renders a sentence that leads the administrator to the Models page, and tells anyone else whom to ask. */
export function ModelsLink(): VNode {
  const me = useQuery(queries.me()).data;
  if (!me?.managesInstallation) return <>The installation's administrator connects language models.</>;
  return (
    <>
      Connect a language model under <a href="/models">Models</a>.
    </>
  );
}
