import type { VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { QueryState } from '../../api/cache.ts';
import { commands } from '../../api/commands.ts';
import { type LinkDetails, queries } from '../../api/queries.ts';
import { LinkButton } from '../../ui/button.tsx';
import { ErrorNotice } from '../../ui/feedback.tsx';
import { Form, type FormValues, InputField } from '../../ui/form.tsx';
import { EntryLayout } from './layout.tsx';

// In the fragment, the token stays out of request logs and Referer headers.
const token = (): string => location.hash.slice(1);

function wordingOf({
  purpose,
  organizationName,
  hasAccount,
}: LinkDetails): Record<'title' | 'description' | 'submit', string> {
  switch (purpose) {
    case 'setup':
      return {
        title: 'Set up MCP Stack',
        description: 'Create the first organization and its owner.',
        submit: 'Create account',
      };
    case 'invitation':
      return {
        title: `Join ${organizationName}`,
        description: hasAccount
          ? 'Enter your password to accept the invitation.'
          : 'Create your account to accept the invitation.',
        submit: 'Accept invitation',
      };
    case 'password_reset':
      return {
        title: 'Choose a new password',
        description: 'It replaces the one you had.',
        submit: 'Set password',
      };
  }
}

async function redeem(values: FormValues, isSetup: boolean): Promise<void> {
  await commands.redeemLink({
    token: token(),
    password: values.raw('password'),
    email: isSetup ? values.text('email') : undefined,
    name: values.optional('name'),
    organizationName: values.optional('organizationName'),
  });
  location.replace('/');
}

export function WelcomePage(): VNode | null {
  const [{ data: link, error }, setState] = useState<QueryState<LinkDetails>>({});

  useEffect(() => {
    const inspected = token()
      ? queries.link(token()).load()
      : Promise.reject('The end of the address is missing. Open the whole link.');
    inspected.then(
      (data) => setState({ data }),
      (error: unknown) => setState({ error }),
    );
    // Opening another link in the same tab changes only the fragment.
    addEventListener('hashchange', () => location.reload());
  }, []);

  if (link) return <RedeemForm link={link} />;
  if (!error) return null;
  return (
    <EntryLayout title="This link cannot be used">
      <ErrorNotice error={error} />
      <LinkButton href="/sign-in">Go to sign-in</LinkButton>
    </EntryLayout>
  );
}

function RedeemForm({ link }: { link: LinkDetails }): VNode {
  const { title, description, submit } = wordingOf(link);
  const isSetup = link.purpose === 'setup';
  const isInvitation = link.purpose === 'invitation';
  return (
    <EntryLayout title={title} description={description}>
      <div class="card">
        <Form submitLabel={submit} onSubmit={(values) => redeem(values, isSetup)}>
          {isSetup && (
            <InputField label="Organization" name="organizationName" autocomplete="organization" required />
          )}
          {(isSetup || (isInvitation && !link.hasAccount)) && (
            <InputField label="Your name" name="name" autocomplete="name" required />
          )}
          <InputField
            label="Email"
            name="email"
            type="email"
            autocomplete="username"
            defaultValue={link.email}
            readOnly={!isSetup}
            required
          />
          <InputField
            label="Password"
            name="password"
            type="password"
            autocomplete={isInvitation && link.hasAccount ? 'current-password' : 'new-password'}
            required
          />
        </Form>
      </div>
    </EntryLayout>
  );
}
