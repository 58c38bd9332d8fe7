import type { Patch, UserAction } from '#records';
import { Driver, type HeadlessOptions } from './driver.ts';
import { EntryList } from './entry-list.ts';
import { readService, type ServiceRequest } from './service.ts';
import { ChatStorage, chatKeyOf } from './storage.ts';
import type {
  AgentInfo,
  Context,
  Decision,
  Entry,
  Failure,
  JsonObject,
  JsonValue,
  Status,
  Thread,
} from './types.ts';

/**
 * A snapshot is all that a chat shows. Each change makes a new one, and new objects for the parts that changed.
 */
export interface ChatSnapshot {
  entries: readonly Entry[];
  status: Status;
  context: Context;
  /** The draft is the text of the message box. A message that could not be sent comes back here. */
  draft: string;
  /** The notice says why the last message was refused. */
  notice?: Failure;
  /** This is absent until the server has answered, and always in a chat with `url`. */
  info?: AgentInfo;
  /** This is the AG-UI state. */
  state?: JsonValue;
}

type ChatView = Omit<ChatSnapshot, 'entries' | 'draft'>;

export const emptyView: ChatView = {
  status: { phase: 'loading', queued: [] },
  context: { chips: [], suggestions: [] },
};

export function isBusy({ phase }: Status): boolean {
  return phase === 'working' || phase === 'reconnecting' || phase === 'stopping';
}

/** A chat is a conversation with an agent, without any interface. */
export class Chat {
  readonly #options: () => HeadlessOptions;
  readonly #listeners = new Set<() => void>();
  #chatKey: string;
  #storage: ChatStorage;
  #entries = new EntryList();
  #view = emptyView;
  #snapshot?: ChatSnapshot;
  #driver: Driver;

  /** Give a function to have the options read anew at each use. */
  constructor(options: HeadlessOptions | (() => HeadlessOptions), storage?: ChatStorage) {
    this.#options = typeof options === 'function' ? options : () => options;
    this.#chatKey = chatKeyOf(this.#options());
    this.#storage = storage ?? new ChatStorage(this.#options());
    this.#driver = this.#start(this.#options().initial);
  }

  /** Calls `listener` after each change. It and `getSnapshot` fit React's `useSyncExternalStore`. */
  readonly subscribe = (listener: () => void): (() => void) => {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  };

  readonly getSnapshot = (): ChatSnapshot => {
    this.#snapshot ??= { ...this.#view, entries: this.#entries.all, draft: this.#storage.value.draft ?? '' };
    return this.#snapshot;
  };

  get status(): Status {
    return this.#view.status;
  }

  /** Returns the thread as AG-UI messages. Each read copies them out of the WASM module. */
  get messages(): JsonObject[] {
    return this.#driver.messages();
  }

  /** Call it after the options have changed. A new agent or `appSessionKey` clears everything. */
  update(): void {
    const chatKey = chatKeyOf(this.#options());
    if (chatKey === this.#chatKey) {
      this.#driver.configure();
      this.#followDefaultModel();
      return;
    }
    this.#chatKey = chatKey;
    this.#driver.close();
    this.#storage = new ChatStorage(this.#options());
    this.#view = emptyView;
    this.#driver = this.#start(this.#options().initial);
  }

  /** Sends a message, or queues it during a turn. Resolves when the chat is next at rest. */
  send(text: string): Promise<Status> {
    if (!this.#view.info) void this.#loadInfo();
    return this.#act({ type: 'say', text });
  }

  decide(decision: Decision): Promise<Status> {
    return this.#act({ type: 'decide', ...decision });
  }

  stop(): Promise<Status> {
    return this.#act({ type: 'stop' });
  }

  /** Goes on after a failure, or else replaces the last answer. With `model`, the planner answers from then on. */
  retry(options?: { model?: 'planner' }): Promise<Status> {
    return this.#act({ type: 'retry', model: options?.model });
  }

  undo(callId: string): void {
    void this.#act({ type: 'undo', id: callId });
  }

  loadMore(callId: string): void {
    void this.#act({ type: 'loadMore', id: callId });
  }

  setDraft(draft: string): void {
    this.#storage.update({ draft });
    this.#show([]);
  }

  /** Leaves the thread for one of `listThreads`, or without an id for a new one. */
  openThread(threadId?: string): void {
    if (threadId && threadId === this.status.threadId) return;
    this.#driver.act({ type: 'stop' });
    this.#driver.close();
    this.#storage.update({ saved: threadId ? { threadId, revisited: true } : undefined });
    this.#view = { ...emptyView, info: this.#view.info };
    this.#driver = this.#start();
  }

  listThreads(
    query: { search?: string; cursor?: string } = {},
  ): Promise<{ items: Thread[]; nextCursor?: string }> {
    const given = Object.entries(query).filter(([, value]) => value);
    return this.#request(`/threads?${new URLSearchParams(given)}`);
  }

  renameThread(threadId: string, title: string): Promise<void> {
    return this.#request(`/threads/${encodeURIComponent(threadId)}`, { method: 'PATCH', body: { title } });
  }

  async deleteThread(threadId: string): Promise<void> {
    await this.#request(`/threads/${encodeURIComponent(threadId)}`, { method: 'DELETE' });
    if (threadId === this.status.threadId) this.openThread();
  }

  async rate(messageId: string, rating: 'up' | 'down'): Promise<void> {
    const path = `/threads/${encodeURIComponent(this.status.threadId ?? '')}/feedback`;
    await this.#request(path, { method: 'POST', body: { messageId, rating } });
    this.#show([{ type: 'rating', id: messageId, rating }]);
  }

  isDashboardRoute(route: string): boolean {
    return this.#driver.isDashboardRoute(route);
  }

  /** Frees the session. A run in progress goes on at the server, where a new chat finds it. */
  close(): void {
    this.#driver.close();
    this.#view = { ...this.#view, status: { phase: 'idle', queued: [] } };
    this.#show([]);
    this.#listeners.clear();
  }

  #start(initial?: HeadlessOptions['initial']): Driver {
    this.#entries = new EntryList();
    if (!this.#view.info) void this.#loadInfo();
    return new Driver({
      options: this.#options,
      storage: this.#storage,
      initial,
      show: (patches) => this.#show(patches),
    });
  }

  #followDefaultModel(): void {
    const { info } = this.#view;
    const model = this.#options().dashboard?.defaultModel;
    if (!info || !model || model === info.model) return;
    this.#view = { ...this.#view, info: { ...info, model } };
    this.#show([]);
  }

  async #loadInfo(): Promise<void> {
    const chatKey = this.#chatKey;
    if (this.#options().url) return;
    // A failure is ignored here, since sending the first message will report it.
    const info = await this.#request<AgentInfo>('/info').catch(() => undefined);
    if (chatKey !== this.#chatKey || !info) return;
    this.#view = { ...this.#view, info };
    this.#show([]);
  }

  #request<Body>(path: string, request?: ServiceRequest): Promise<Body> {
    const options = this.#options();
    return readService(options, `/api/v1/agents/${encodeURIComponent(options.agentId ?? '')}${path}`, request);
  }

  #act(action: UserAction): Promise<Status> {
    this.update();
    this.#view = { ...this.#view, notice: undefined };
    this.#driver.act(action);
    return new Promise((resolve) => {
      const check = (): void => {
        if (isBusy(this.status) || this.status.phase === 'loading') return;
        unsubscribe();
        resolve(this.status);
      };
      const unsubscribe = this.subscribe(check);
      check();
    });
  }

  #show(patches: Patch[]): void {
    for (const patch of patches) this.#apply(patch);
    this.#snapshot = undefined;
    for (const listener of this.#listeners) {
      try {
        listener();
      } catch (error) {
        // If it were rethrown, a listener's error would end the stream and look like a lost connection.
        console.error(error);
      }
    }
  }

  #apply(patch: Patch): void {
    switch (patch.type) {
      case 'status':
      case 'context':
      case 'notice': {
        const { type, ...value } = patch;
        this.#view = { ...this.#view, [type]: value };
        break;
      }
      case 'state':
        this.#view = { ...this.#view, state: patch.state };
        break;
      case 'draft':
        this.#storage.update({ draft: [this.#storage.value.draft, patch.text].filter(Boolean).join('\n') });
        break;
      case 'event':
        // A listener that throws or sends must not cut this batch short.
        queueMicrotask(() => this.#options().onEvent?.(patch.event));
        break;
      case 'warn':
        console.warn(`MCP Stack: ${patch.message}`);
        this.#apply({ type: 'event', event: { type: 'WARNING', message: patch.message } });
        break;
      default:
        this.#entries.apply(patch);
    }
  }
}
