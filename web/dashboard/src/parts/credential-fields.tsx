import type { VNode } from 'preact';
import type { Credential } from '../api/commands.ts';
import { type FormValues, InputField } from '../ui/form.tsx';

export type CredentialKind = Credential['kind'];

export const credentialKinds: Record<CredentialKind, string> = {
  bearer: 'Bearer token',
  header: 'Header',
  basic: 'Basic',
};

const secretLabels: Record<CredentialKind, string> = {
  bearer: 'Token',
  header: 'Header value',
  basic: 'Upstream password',
};

export function CredentialFields({ kind }: { kind: CredentialKind }): VNode {
  return (
    <>
      {kind === 'header' && <InputField label="Header name" name="headerName" placeholder="X-API-Key" required />}
      {kind === 'basic' && <InputField label="Upstream user name" name="upstreamUser" required />}
      <InputField
        label={secretLabels[kind]}
        name="secret"
        type="password"
        autocomplete="new-password"
        hint="Stored encrypted. It is never shown again, logged or given to a model."
        // Some APIs take their key as the user name, with no password.
        required={kind !== 'basic'}
      />
    </>
  );
}

export function readCredential(kind: CredentialKind, values: FormValues): Credential {
  switch (kind) {
    case 'bearer':
      return { kind, value: values.text('secret') };
    case 'header':
      return { kind, headerName: values.text('headerName'), value: values.text('secret') };
    case 'basic':
      return { kind, username: values.text('upstreamUser'), value: values.raw('secret') };
  }
}
