// A browser's tabs share one session, whose organization any of them can switch. So each tab keeps the one
// that it shows, and names it in every request.
const storageKey = 'mcpstack.organization';

let shown = sessionStorage.getItem(storageKey);

/** Names this tab's organization. Until the tab has one, the server takes the session's. */
export const organizationHeaders = (): Record<string, string> =>
  shown ? { 'X-MCPStack-Organization': shown } : {};

/** The first organization that the page shows stays until it is loaded again. */
export function keepOrganization(organizationId: string): void {
  if (shown) return;
  shown = organizationId;
  sessionStorage.setItem(storageKey, organizationId);
}

/** Chooses the organization for the next page load. What is on screen still belongs to the one before. */
export function chooseOrganization(organizationId: string | undefined): void {
  if (organizationId) sessionStorage.setItem(storageKey, organizationId);
  else sessionStorage.removeItem(storageKey);
}
