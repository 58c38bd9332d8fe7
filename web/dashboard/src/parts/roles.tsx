import type { VNode } from 'preact';
import type { Role } from '../api/commands.ts';
import { sentenceCase } from '../format.ts';
import { type FormValues, SelectField } from '../ui/form.tsx';

const roleDescriptions: Record<Role, string> = {
  viewer: 'reads, and calls read tools',
  developer: 'also builds, and sees billing',
  admin: 'also manages members and API keys',
  owner: 'also manages owners',
};

const roles = Object.keys(roleDescriptions);

export const isLower = (role: Role, other: Role): boolean => roles.indexOf(role) < roles.indexOf(other);

interface RoleFieldProps {
  withOwner?: boolean;
  role?: Role;
  onChange?(role: Role): void;
}

export function RoleField({ withOwner, role, onChange }: RoleFieldProps): VNode {
  const options = Object.entries(roleDescriptions)
    .filter(([id]) => withOwner || id !== 'owner')
    .map(([id, description]) => ({ id, name: `${sentenceCase(id)}: ${description}` }));
  return (
    <SelectField
      label="Role"
      name="role"
      options={options}
      defaultValue={role}
      onChange={(id) => onChange?.(id as Role)}
    />
  );
}

export const readRole = (values: FormValues): Role => values.text('role') as Role;
