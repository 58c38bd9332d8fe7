// A browser's tabs share one session, whose organization any of them can switch. So each tab keeps the one
// that it shows, and names it in every request.
const storageKey = 'mcpstack.organization';

let shown = sessionStorage.getItem(storageKey);

/** Empty until the tab shows an organization, and the server then takes the session's. */
export const organizationHeaders = (): Record<string, string> =>
  shown ? { 'X-MCPStack-Organization': shown } : {};

/** The first organization that the page shows stays until it is loaded again. */
export function keepOrganization(organizationId: string): void {
  if (shown) return;
  shown = organizationId;
  sessionStorage.setItem(storageKey, organizationId);
}

/** Takes effect with the next page load, since what is on screen belongs to the one before. */
export function chooseOrganization(organizationId: string | undefined): void {
  if (organizationId) sessionStorage.setItem(storageKey, organizationId);
  else sessionStorage.removeItem(storageKey);
}
