// What passes between the page and the session in shared/session.
import type { ChartSpec, JsonObject } from './types.ts';

export interface Failure {
  code: string;
  title: string;
  message: string;
  retry?: boolean;
}

export interface Decision {
  id: string;
  approved: boolean;
  reason?: string;
  /** The fields that the user changed, as typed. */
  fields?: Record<string, string>;
}

export type UserAction =
  | { type: 'say'; text: string }
  | ({ type: 'decide' } & Decision)
  | { type: 'stop' }
  | { type: 'retry' }
  | { type: 'loadMore'; id: string };

/** Status 0 means that no answer came. */
export interface Answer {
  status: number;
  body?: string;
}

export type Message =
  | UserAction
  | { type: 'start'; agentId: string; freshThreadId: string; idSeed: string; saved?: object }
  | { type: 'configure'; appContext?: object; tools?: object; dashboard?: object; suggestions?: string[] }
  | ({ type: 'closed'; stream: number } & Answer)
  | ({ type: 'page'; id: string } & Answer)
  | { type: 'toolDone'; id: string; result?: string; error?: string }
  | { type: 'timer'; timer: string };

export type Effect =
  | { type: 'open'; stream: number; path: string; body?: JsonObject }
  | { type: 'abort' }
  | { type: 'post'; path: string }
  | { type: 'loadPage'; id: string; path: string }
  | { type: 'execute'; id: string; name: string; arguments: JsonObject }
  | { type: 'navigate'; id: string; route: string }
  | { type: 'refresh'; id?: string }
  | { type: 'abortTool' }
  | { type: 'wait'; timer: string; ms: number }
  | { type: 'save' };

export interface Step {
  id: string;
  name: string;
  label: string;
  source: 'browser' | 'server';
  state: 'running' | 'held' | 'done' | 'failed' | 'skipped';
  arguments: string;
  result?: string;
  durationMs?: number;
  decision?: 'approved' | 'declined' | 'expired';
  error?: Failure;
}

export interface Insight {
  title: string;
  summary: string;
  tone: 'ok' | 'info' | 'warning' | 'critical';
  metrics: { label: string; value: string }[];
  findings: string[];
  links: { label: string; route: string }[];
}

export interface Column {
  label: string;
  format?: 'text' | 'code' | 'number' | 'time' | 'duration' | 'status';
}

export type Cell = string | number;

export interface Rows {
  id: string;
  /** They follow those that the table has. */
  rows: Cell[][];
  more: boolean;
  loading: boolean;
  error?: Failure;
}

export interface Change {
  label: string;
  before?: string;
  after?: string;
}

export interface Field {
  name: string;
  label: string;
  kind: 'text' | 'multiline' | 'number' | 'choice' | 'lines' | 'json';
  value: string;
  required: boolean;
  locked: boolean;
  description?: string;
  choices?: (string | number | boolean)[];
}

export interface Approval {
  id: string;
  callId: string;
  plan: { title: string; changes: Change[]; notes: string[] };
  fields: Field[];
  expiresAt?: number;
}

export interface ApprovalState {
  id: string;
  state: 'pending' | 'approving' | 'declining' | 'approved' | 'declined' | 'expired' | 'failed';
  error?: Failure;
  /** The arguments that were sent in place of the proposed ones. */
  edited?: Change[];
}

export interface Status {
  phase: 'idle' | 'stopped' | 'loading' | 'working' | 'reconnecting' | 'stopping';
  /** Messages that wait for the turn to end. */
  queued: { content: string }[];
  failure?: Failure;
}

export interface Context {
  chips: { label: string; value: string }[];
  suggestions: string[];
}

export type LogPatch =
  | { type: 'message'; id: string; role: 'user' | 'assistant'; text: string }
  | { type: 'append'; id: string; text: string }
  | { type: 'remove'; id: string }
  | ({ type: 'step' } & Step)
  | { type: 'insight'; id: string; spec: Insight }
  | { type: 'chart'; id: string; spec: ChartSpec }
  | { type: 'table'; id: string; title: string; columns: Column[] }
  | ({ type: 'rows' } & Rows)
  | ({ type: 'approval' } & Approval)
  | ({ type: 'approvalState' } & ApprovalState)
  | { type: 'snapshotStart' }
  | { type: 'snapshotEnd' };

export type Patch =
  | LogPatch
  | ({ type: 'status' } & Status)
  | ({ type: 'context' } & Context)
  | ({ type: 'notice' } & Failure)
  | { type: 'draft'; text: string };

export type Command = Effect | Patch;
