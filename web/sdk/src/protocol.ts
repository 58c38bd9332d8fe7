// What passes between the page and the session in shared/session.
import type {
  Approval,
  ChartSpec,
  Context,
  Decision,
  Failure,
  Insight,
  JsonObject,
  JsonValue,
  Status,
  Step,
  Table,
  TextMessage,
} from './types.ts';

export type UserAction =
  | { type: 'say'; text: string }
  | ({ type: 'decide' } & Decision)
  | { type: 'stop' }
  | { type: 'retry'; model?: 'planner' }
  | { type: 'undo'; id: string }
  | { type: 'loadMore'; id: string };

/** Status 0 means that no answer came. */
export interface Answer {
  status: number;
  body?: string;
}

export type Message =
  | UserAction
  | {
      type: 'start';
      agentId?: string;
      freshThreadId: string;
      idSeed: string;
      saved?: object;
      initial?: object;
    }
  | ({ type: 'closed'; stream: number } & Answer)
  | ({ type: 'page' | 'undone'; id: string } & Answer)
  | { type: 'toolDone'; id: string; result?: string; error?: string }
  | { type: 'timer'; timer: string };

export type Effect =
  | { type: 'open'; stream: number; path: string; body?: string }
  | { type: 'abort' }
  | { type: 'post'; path: string }
  | { type: 'undo'; id: string; path: string }
  | { type: 'loadPage'; id: string; path: string }
  | { type: 'loadHostPage'; id: string; source: string; params: JsonObject; cursor?: string; limit: number }
  | { type: 'execute'; id: string; name: string; arguments: JsonObject }
  | { type: 'navigate'; id: string; route: string }
  | { type: 'refresh'; id?: string }
  | { type: 'abortTool' }
  | { type: 'wait'; timer: string; ms: number }
  | { type: 'save' };

export type EntryPatch =
  | ({ type: 'message' } & Omit<TextMessage, 'kind'>)
  | { type: 'append'; id: string; text: string }
  | { type: 'rating'; id: string; rating: TextMessage['rating'] }
  | { type: 'remove'; id: string }
  | ({ type: 'step' } & Omit<Step, 'kind'>)
  | { type: 'insight'; id: string; spec: Insight }
  | { type: 'chart'; id: string; spec: ChartSpec }
  | ({ type: 'table'; id: string } & Pick<Table, 'title' | 'columns'>)
  // The rows follow those that the table has.
  | ({ type: 'rows'; id: string } & Omit<Table, 'title' | 'columns'>)
  | ({ type: 'approval'; callId: string } & Pick<Approval, 'id' | 'plan' | 'fields' | 'expiresAt'>)
  | ({ type: 'approvalState' } & Pick<Approval, 'id' | 'state' | 'error' | 'edited'>)
  | { type: 'snapshotStart' }
  | { type: 'snapshotEnd' };

export type Patch =
  | EntryPatch
  | ({ type: 'status' } & Status)
  | ({ type: 'context' } & Context)
  | ({ type: 'notice' } & Failure)
  | { type: 'draft'; text: string }
  | { type: 'state'; state: JsonValue }
  | { type: 'event'; event: JsonObject }
  | { type: 'warn'; message: string };

export type Command = Effect | Patch;
