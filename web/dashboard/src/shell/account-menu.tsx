import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import type { Identity } from '../api/queries.ts';
import { sentenceCase } from '../format.ts';
import { ThemePicker } from '../parts/theme-picker.tsx';
import { Icon } from '../ui/icon.tsx';
import { toastError } from '../ui/toast.tsx';

function signOut(): void {
  commands.signOut().then(() => location.assign('/sign-in'), toastError);
}

export function AccountMenu({ me }: { me: Identity }): VNode {
  const { organizationName, role } = me.permissions;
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
        <button class="menu-item" type="button" onClick={signOut}>
          <Icon name="leave" />
          Sign out
        </button>
      </div>
    </>
  );
}
