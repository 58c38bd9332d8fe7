import type { Column, Step } from './entries.ts';

export type * from './entries.ts';

export type JsonValue = string | number | boolean | null | JsonValue[] | JsonObject;
export type JsonObject = { [key: string]: JsonValue | undefined };

/** One parameter in shorthand: JSON Schema keywords, plus `required`. */
export interface ToolParameter {
  type: 'string' | 'number' | 'integer' | 'boolean' | 'array' | 'object';
  description?: string;
  required?: boolean;
  enum?: readonly (string | number)[];
  items?: JsonObject;
}

/** Parameters by name, or a JSON Schema of type "object". */
export type ToolParameters = Record<string, ToolParameter> | JsonObject;

/** Arguments that have passed the tool's schema. A tool may declare a narrower type for them. */
// biome-ignore lint/suspicious/noExplicitAny: the schema gives each argument its type, which the compiler cannot see
export type ToolArguments = any;

export interface ToolCall {
  id: string;
  name: string;
  state: Step['state'];
  arguments: ToolArguments;
  /** Parsed, if it is JSON. Absent until the call has ended. */
  result?: JsonValue;
}

/**
 * Draws a call into `container`, which is part of the page, so the page's styles apply. It is called again, with
 * the same container, when the call changes. The function that it returned last is called when the call goes.
 */
// biome-ignore lint/suspicious/noConfusingVoidType: most renderers return nothing
export type ToolRenderer = (container: HTMLElement, call: ToolCall) => void | (() => void);

export interface FrontendTool {
  description: string;
  parameters?: ToolParameters;
  /** The user must approve each call before it runs. */
  destructive?: boolean;
  /** Runs at most once for each call, with valid arguments. The signal aborts on Stop and on a timeout. */
  execute(args: ToolArguments, options: { signal: AbortSignal }): unknown;
  render?: ToolRenderer;
}

export interface Page {
  items: object[];
  nextCursor?: string;
}

/** A list that a table in the chat loads page by page. Its rows never reach the model. */
export interface PageSource {
  description: string;
  parameters?: ToolParameters;
  columns: Column[];
  load(request: { params: ToolArguments; cursor?: string; limit: number }): Page | Promise<Page>;
}

/** A label for transcripts. It proves nothing: `auth` does. */
export interface UserIdentity {
  subject?: string;
  email?: string;
  displayName?: string;
  organizationId?: string;
}

export interface AppAuth {
  mode: 'app-token';
  /** Gives the app's JWT for each request. After a 401 it is asked once more, with `refresh` set. */
  getToken(options: { refresh: boolean }): string | null | undefined | Promise<string | null | undefined>;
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
  /** With none, the chat suggests how to make the first. */
  serverCount?: number;
  /** The operator's model, which the administrator can change while the chat is open. */
  defaultModel?: string;
  /** Suggested first on the pages where a newcomer starts. */
  demoPrompts?: string[];
}

/** What the element and the headless core both take. Any option may change at any time. */
export interface CoreOptions {
  /** The agent. Required, unless `url` is given. */
  agentId?: string;
  /** Sent as a bearer token. Without it, the page's own cookies are used. */
  apiKey?: string;
  /** The server's origin, if not the page's. */
  serviceUrl?: string;
  /** The endpoint of any AG-UI server, in place of `agentId` and `serviceUrl`. */
  url?: string;
  /** Added to every request. */
  headers?: Record<string, string>;
  /** Names the signed-in session. A new value clears the thread and the draft. */
  appSessionKey?: string;
  userIdentity?: UserIdentity;
  auth?: AppAuth;
  /** Facts about the screen, read on every run. On the dashboard it holds `route`: path and query. */
  appContext?: JsonObject;
  frontendTools?: Record<string, FrontendTool>;
  /** Whether the agent may show tables, charts and insights. On by default in the element, except with `url`. */
  renderers?: boolean;
  pageSources?: Record<string, PageSource>;
  /** Prompts to offer. On the dashboard, they default to those of the route. */
  suggestions?: string[];
  /** Records events, context and tools. The element shows them behind a Debug button. */
  debug?: boolean;
  /** For MCP Stack's own dashboard: turns on the operator's seven client operations. */
  dashboard?: DashboardHost;
}

/** The properties of `<mcpstack-chat>`. */
export interface ChatOptions extends CoreOptions {
  /** "floating", the default, is a launcher in a corner. "inline" fills the element's parent. */
  mode?: 'floating' | 'inline';
  /** Whether the floating panel is open. The element fires `openchange` when the user changes it. */
  open?: boolean;
  /** The panel's title. It defaults to the agent's name. */
  heading?: string;
  /** The text of an empty chat. */
  welcomeMessage?: string;
  placeholder?: string;
  /** Replacements for the chat's own words, by their English text: `{ Approve: 'Freigeben' }`. */
  labels?: Record<string, string>;
  /** Components for tools by name, server tools included. */
  toolRenderers?: Record<string, ToolRenderer>;
}

export interface McpStackChatElement extends HTMLElement, ChatOptions {
  /** Opens the chat and sends a message, as if the user had typed it. */
  send(text: string): void;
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
  | 'models'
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
  /** The range is the page's own, and not one that the user picked. */
  rangeIsDefault?: boolean;
  /** A UTC month such as "2027-01", which a page of usage shows in place of a range. */
  month?: string;
}

export interface Routes {
  table: Route[];
  /** Undefined for anything but a path in the table, with an optional query. */
  resolve(route: string): (PageContext & Pick<Route, 'pattern' | 'title'>) | undefined;
}
