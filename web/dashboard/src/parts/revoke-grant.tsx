import type { VNode } from 'preact';
import { commands } from '../api/commands.ts';
import { ConfirmButton } from '../ui/dialog.tsx';

interface RevokeProps {
  gatewayId: string;
  grant: { id: string; name: string };
  user: string;
}

export function RevokeButton({ gatewayId, grant, user }: RevokeProps): VNode {
  return (
    <ConfirmButton
      label={`Revoke ${grant.name} for ${user}`}
      question={`Revoke ${grant.name}?`}
      consequence={`Its tokens stop working at once. To use this client again, ${user} must sign in from it.`}
      confirmLabel="Revoke grant"
      onConfirm={() => commands.revokeGrant(gatewayId, grant.id)}
    >
      Revoke
    </ConfirmButton>
  );
}
