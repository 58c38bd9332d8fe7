import type { ComponentChildren, VNode } from 'preact';
import { type QueryState, revalidate } from '../api/cache.ts';
import { Button } from './button.tsx';
import { Icon } from './icon.tsx';

export type Tone = 'ok' | 'warning' | 'danger' | 'neutral';

export function Badge({ tone = 'neutral', children }: { tone?: Tone; children: ComponentChildren }): VNode {
  return (
    <span class="badge" data-tone={tone}>
      {children}
    </span>
  );
}

const noticeIcons = { ok: 'check', neutral: 'info', warning: 'warning', danger: 'warning' } as const;

interface NoticeProps {
  tone: Tone;
  children: ComponentChildren;
  action?: ComponentChildren;
  role?: 'alert';
}

export function Notice({ tone, children, action, role }: NoticeProps): VNode {
  return (
    <div class="notice" data-tone={tone} role={role}>
      <Icon name={noticeIcons[tone]} />
      <p>{children}</p>
      {action}
    </div>
  );
}

export const messageOf = (error: unknown): string => (error instanceof Error ? error.message : String(error));

/** Renders nothing without an error. */
export function ErrorNotice({ error, retry }: { error: unknown; retry?(): void }): VNode | null {
  if (!error) return null;
  return (
    <Notice tone="danger" role="alert" action={retry && <Button onClick={retry}>Try again</Button>}>
      {messageOf(error)}
    </Notice>
  );
}

export function Empty({ title, children }: { title: string; children?: ComponentChildren }): VNode {
  return (
    <div class="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

/** Stands in place of what the user's role does not let them see. */
export function NoPermission({ children }: { children: ComponentChildren }): VNode {
  return (
    <div class="card empty">
      <Icon name="lock" />
      <strong>You do not have permission to see this</strong>
      <p>{children}</p>
    </div>
  );
}

export function Skeleton(): VNode {
  return (
    <div class="skeleton" role="status" aria-label="Loading">
      <span />
      <span />
      <span />
    </div>
  );
}

interface LoadedProps<Data> {
  state: QueryState<Data>;
  children(data: Data): ComponentChildren;
}

/** Renders a query's data, or its loading or error state. */
export function Loaded<Data>({ state: { data, error }, children }: LoadedProps<Data>): VNode {
  return (
    <>
      <ErrorNotice error={error} retry={revalidate} />
      {data ? children(data) : !error && <Skeleton />}
    </>
  );
}
