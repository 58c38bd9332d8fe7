import type { VNode } from 'preact';
import { useQuery } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { type Instance, queries } from '../../api/queries.ts';
import { useAction } from '../../ui/action.ts';
import { ErrorNotice } from '../../ui/feedback.tsx';
import { Form, InputField } from '../../ui/form.tsx';
import { Icon } from '../../ui/icon.tsx';
import { EntryLayout } from './layout.tsx';

/** Returns the page that was asked for if it is on this origin, and otherwise the home page. */
function destination(): string {
  const next = new URLSearchParams(location.search).get('next') ?? '';
  if (!next.startsWith('/') || !URL.canParse(next, location.origin)) return '/';
  // The whole URL is returned, since a path alone can normalize to "//host".
  const url = new URL(next, location.origin);
  return url.origin === location.origin ? url.href : '/';
}

async function signIn(email: string, password: string): Promise<void> {
  await commands.signIn({ email, password });
  location.replace(destination());
}

export function SignInPage(): VNode {
  const demo = useQuery(queries.instance()).data?.demo;
  return (
    <EntryLayout title="Sign in to MCP Stack">
      <div class="card">
        <Form submitLabel="Sign in" onSubmit={(values) => signIn(values.text('email'), values.raw('password'))}>
          <InputField label="Email" name="email" type="email" autocomplete="username" required />
          <InputField label="Password" name="password" type="password" autocomplete="current-password" required />
        </Form>
      </div>
      {demo && <DemoAccounts demo={demo} />}
    </EntryLayout>
  );
}

function DemoAccounts({ demo }: { demo: NonNullable<Instance['demo']> }): VNode {
  const { error, run } = useAction();
  return (
    <section class="demo-accounts">
      <h2>Or try a demo account</h2>
      <ErrorNotice error={error} />
      {demo.accounts.map(({ email, password, name, organization, description }) => (
        <button key={email} class="choice" type="button" onClick={() => run(() => signIn(email, password))}>
          <span>
            <strong>
              {name} at {organization}
            </strong>
            <small>{description}</small>
          </span>
          <Icon name="right" />
        </button>
      ))}
    </section>
  );
}
