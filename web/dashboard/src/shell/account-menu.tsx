import type { VNode } from 'preact';
import { useQuery } from '../api/cache.ts';
import { type Identity, queries } from '../api/queries.ts';
import { sentenceCase } from '../format.ts';
import { ThemePicker } from '../parts/theme-picker.tsx';
import { Icon } from '../ui/icon.tsx';
import { toastError } from '../ui/toast.tsx';
import { signOut, switchTo } from './session.ts';

export function AccountMenu({ me }: { me: Identity }): VNode {
  const { organizationId, organizationName, role } = me.permissions;
  const others = useQuery(queries.organizations()).data?.items.filter(({ id }) => id !== organizationId);
  const [initial] = me.name;
  return (
    <>
      <button class="menu-item account" type="button" popovertarget="account-menu">
        <span class="visually-hidden">Account: </span>
        <span class="avatar" aria-hidden="true">
          {initial}
        </span>
        <span class="account-name">
          <strong>{me.name}</strong>
          <small>
            {organizationName} · {sentenceCase(role)}
          </small>
        </span>
        <Icon name="select" />
      </button>
      <div class="account-menu" id="account-menu" popover="auto">
        <p class="muted">{me.label}</p>
        <ThemePicker />
        {others?.map(({ id, name }) => (
          <button key={id} class="menu-item" type="button" onClick={() => switchTo(id).catch(toastError)}>
            <Icon name="select" />
            Switch to {name}
          </button>
        ))}
        <button class="menu-item" type="button" onClick={() => signOut().catch(toastError)}>
          <Icon name="leave" />
          Sign out
        </button>
      </div>
    </>
  );
}
