export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue | undefined };

/** One parameter in shorthand: JSON Schema keywords, plus `required`. */
export interface ToolParameter {
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  required?: boolean;
  enum?: (string | number)[];
  items?: JsonObject;
}

export interface FrontendTool {
  description: string;
  /** Parameters by name, or a JSON Schema of type "object". */
  parameters?: Record<string, ToolParameter> | JsonObject;
  /** Runs at most once for each call, with valid arguments. The signal aborts on Stop and on a timeout. */
  execute(args: JsonObject, options: { signal: AbortSignal }): unknown;
}

/** What the operator's client operations need from the dashboard. */
export interface DashboardHost {
  /** Opens a route of the route table. `appContext.route` should follow. */
  navigate(route: string): void | Promise<void>;
  /** Reloads the data of the page on screen. */
  refresh(): void | Promise<void>;
  organization?: { id: string; name: string };
  /** What the user seems to be allowed, by name. Only hints: the server checks every call. */
  permissions?: Record<string, boolean>;
  /** Names for the ids in the route, which the context chips then show. */
  resourceNames?: Record<string, string>;
}

/** The properties of `<mcpstack-chat>`. Any of them may change at any time. */
export interface ChatOptions {
  agentId: string;
  /** Sent as a bearer token. Without it, the page's own cookies are used. */
  apiKey?: string;
  /** The server's origin, if not the page's. */
  serviceUrl?: string;
  /** Names the signed-in session. A new value clears the thread and the draft. */
  appSessionKey?: string;
  /** Facts about the screen, read on every run. On the dashboard it holds `route`: path and query. */
  appContext?: JsonObject;
  frontendTools?: Record<string, FrontendTool>;
  /** Prompts to offer. On the dashboard, they default to those of the route. */
  suggestions?: string[];
  /** The panel's title. */
  heading?: string;
  /** The model as the server names it: "planner", "openai:NAME" or "anthropic:NAME". */
  model?: string;
  /** Turns on the operator's seven client operations. */
  dashboard?: DashboardHost;
}

export interface ChartSpec {
  /** The chart's accessible name. */
  title: string;
  kind: 'line' | 'bar';
  unit?: string;
  labels: string[];
  /** Milliseconds since 1970 for each label, ascending, to make a time axis. */
  times?: number[];
  series: { name: string; values: (number | null)[]; tone?: 'ok' | 'warning' | 'danger' }[];
}

export interface Chart {
  update(spec: ChartSpec): void;
  destroy(): void;
}

export type PageKind =
  | 'dashboard'
  | 'mcp_servers'
  | 'mcp_server_new'
  | 'mcp_server'
  | 'agents'
  | 'agent'
  | 'gateways'
  | 'gateway'
  | 'usage'
  | 'monitoring'
  | 'settings'
  | 'billing'
  | 'api_keys'
  | 'deployments'
  | 'domains'
  | 'multi_mcp'
  | 'mcp_directory'
  | 'auth_config'
  | 'sso'
  | 'widget_builder'
  | 'conversations'
  | 'oauth_connect';

export interface Route {
  /** "/mcp-servers/:serverId/tools" */
  pattern: string;
  kind: PageKind;
  /** Empty on a page without tabs. */
  tab: string;
  title: string;
  prompts: string[];
}

/** All that a route says about the page on screen. */
export interface PageContext {
  route: string;
  pageKind: PageKind;
  tab?: string;
  serverId?: string;
  agentId?: string;
  gatewayId?: string;
  slug?: string;
  tool?: string;
  status?: 'error' | 'success';
  range?: '1h' | '24h' | '7d' | '30d';
}

export interface Routes {
  table: Route[];
  /** Undefined for anything but a path in the table, with an optional query. */
  resolve(route: string): (PageContext & Pick<Route, 'pattern' | 'title'>) | undefined;
}
