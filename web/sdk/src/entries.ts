// What a chat shows. The element draws it, and the headless core hands it to the host.
import type { ChartSpec, JsonObject } from './types.ts';

export interface Failure {
  code: string;
  title: string;
  message: string;
  /** A limit is a warning; something broken is critical. */
  tone: 'warning' | 'critical';
  retry?: boolean;
  /** The built-in planner could answer in the model's place. */
  offerPlanner?: boolean;
}

export interface Decision {
  id: string;
  approved: boolean;
  reason?: string;
  /** The fields that the user changed, as typed. */
  fields?: Record<string, string>;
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
  /** A member of each row. */
  key: string;
  label: string;
  format?: 'text' | 'code' | 'number' | 'time' | 'duration' | 'status';
}

export type Cell = string | number;

export interface Table {
  title: string;
  columns: Column[];
  rows: Cell[][];
  more: boolean;
  loading: boolean;
  /** The list goes on past the most rows that a table holds. */
  truncated?: boolean;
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

/** The record of a write that was made. */
export interface Receipt {
  auditId: string;
  at: string;
  undo?: 'available' | 'working' | 'done';
  /** Why the last Undo was refused. */
  error?: Failure;
}

export interface Approval {
  kind: 'approval';
  id: string;
  state: 'pending' | 'approving' | 'declining' | 'approved' | 'declined' | 'expired' | 'failed' | 'unknown';
  plan: { title: string; changes: Change[]; notes: string[] };
  /** The arguments that may be edited. */
  fields?: Field[];
  expiresAt?: number;
  error?: Failure;
  /** The arguments that were sent in place of the proposed ones, until the server gives their plan. */
  edited?: Change[];
  receipt?: Receipt;
}

/** A file that came with a message. Its data is in the chat's `messages`. */
export interface Attachment {
  type: 'image' | 'audio' | 'video' | 'document';
  /** Empty if the sender gave none. */
  filename: string;
}

export interface TextMessage {
  kind: 'message';
  id: string;
  role: 'user' | 'assistant';
  text: string;
  attachments?: Attachment[];
  rating?: 'up' | 'down';
}

/** A tool call, with the card that it shows. */
export interface Step {
  kind: 'step';
  id: string;
  name: string;
  label: string;
  source: 'browser' | 'server';
  /** The name of the server whose tool it is. */
  server?: string;
  state: 'running' | 'held' | 'done' | 'failed' | 'unknown' | 'skipped';
  /** JSON text, which is empty until the model has written all of it. */
  arguments: string;
  result?: string;
  durationMs?: number;
  decision?: 'approved' | 'declined' | 'expired';
  error?: Failure;
  /** The address of the docs page that the call has read. */
  docsPage?: string;
  approval?: Approval;
  insight?: Insight;
  chart?: ChartSpec;
  table?: Table;
}

/** An approval stands alone only when it belongs to no call. */
export type Entry = TextMessage | Step | Approval;

export interface Status {
  phase: 'idle' | 'stopped' | 'loading' | 'working' | 'reconnecting' | 'stopping';
  /** The model is reasoning. */
  thinking?: boolean;
  /** Who is holding up a run that has brought nothing for 15 seconds. */
  waitingFor?: 'model' | 'tool' | 'server';
  /** Messages that wait for the turn to end. */
  queued: { content: string }[];
  failure?: Failure;
  /** The last answer can be asked for again. */
  canRetry?: boolean;
  /** A card waits for the user's decision. */
  awaitsApproval?: boolean;
  /** The thread is too long to be sent whole, so its oldest messages are not among the entries. */
  truncated?: boolean;
  threadId?: string;
  /** The model of the last run. */
  model?: string;
}

export interface Context {
  chips: { label: string; value: string }[];
  suggestions: string[];
  /** With `debug`: the `tools` and `context` that a run would send now. */
  sent?: JsonObject;
}

export interface AgentInfo {
  name: string;
  kind: 'dashboard' | 'support' | 'customer';
  model: string;
  /** Whether this user has a list of threads. */
  history: boolean;
  contactUrl?: string;
}

export interface Thread {
  id: string;
  title: string;
  updatedAt: string;
}
