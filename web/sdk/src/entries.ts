// These types describe what a chat shows. The element draws it, and the headless core hands it to the host. Most are
// generated from C++ records. Those declared here add up several of the session's commands, or come from REST.
import type { AddMessage, AppendRows, Approval, PutStep, SetRating, ShowTable, StaticCards } from '#records';

export type {
  Approval,
  Attachment,
  ChartSpec,
  Column,
  Context,
  Decision,
  Failure,
  Field,
  Insight,
  PlannedChange as Change,
  Receipt,
  Status,
} from '#records';

export interface Table extends Omit<ShowTable, 'id'>, Omit<AppendRows, 'id'> {}

export type Cell = Table['rows'][number][number];

export interface TextMessage extends AddMessage {
  kind: 'message';
  rating?: SetRating['rating'];
}

/** A step is a tool call, with the card that it shows. */
export interface Step extends PutStep, StaticCards {
  kind: 'step';
  table?: Table;
}

/** An approval stands alone only when it belongs to no call. */
export type Entry = TextMessage | Step | Approval;

export interface AgentInfo {
  name: string;
  kind: 'dashboard' | 'support' | 'customer';
  model: string;
  /** This is true if the user has a list of threads. */
  history: boolean;
  contactUrl?: string;
}

export interface Thread {
  id: string;
  title: string;
  updatedAt: string;
}
