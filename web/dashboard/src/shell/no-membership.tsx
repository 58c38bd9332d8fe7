import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { queries } from '../api/queries.ts';
import { sentenceCase } from '../format.ts';
import { EntryLayout } from '../pages/entry/layout.tsx';
import { useAction } from '../ui/action.ts';
import { Button } from '../ui/button.tsx';
import { ErrorNotice } from '../ui/feedback.tsx';
import { Icon } from '../ui/icon.tsx';
import { signOut, switchTo } from './session.ts';

/** This page is for someone who has been removed from the organization that this tab showed, or who has none. */
export function NoMembershipPage(): VNode {
  const organizations = useQuery(queries.organizations());
  const { error, run } = useAction();
  const others = organizations.data?.items;
  return (
    <EntryLayout
      title={others?.length === 0 ? 'You are not in any organization' : 'You are not in this organization'}
      description="Your access has been removed. To get it back, ask an owner or admin for an invitation."
    >
      <ErrorNotice error={error ?? organizations.error} />
      {others?.map(({ id, name, role }) => (
        <button key={id} class="choice" type="button" onClick={() => run(() => switchTo(id))}>
          <span>
            <strong>Switch to {name}</strong>
            <small>{sentenceCase(role)}</small>
          </span>
          <Icon name="right" />
        </button>
      ))}
      <Button onClick={() => run(signOut)}>Sign out</Button>
    </EntryLayout>
  );
}
