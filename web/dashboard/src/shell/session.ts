import { commands } from '../api/commands.ts';

export async function signOut(): Promise<void> {
  await commands.signOut();
  location.assign('/sign-in');
}

/** Switches the organization and reloads, since nothing on screen belongs to the other organization. */
export async function switchTo(organizationId: string): Promise<void> {
  await commands.switchOrganization(organizationId);
  location.assign('/');
}
