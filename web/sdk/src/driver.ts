import type { Effect, HostReport, LoadHostPage, OpenStream, Patch, SetTimer, UserAction } from '#records';
import { loadRuntime, type Runtime, serialize } from './runtime.ts';
import { callService, errorResponse, type HttpResponse, messageOf } from './service.ts';
import { Session } from './session.ts';
import type { ChatStorage } from './storage.ts';
import { supportAgentId } from './support-agent.ts';
import type { CoreOptions, Failure, JsonObject } from './types.ts';

export interface HeadlessOptions extends CoreOptions {
  /** A chat with the `url` option starts from this thread, its messages and its state. */
  initial?: { threadId?: string; messages?: object[]; state?: unknown };
  /** Takes each AG-UI event, once its order has been checked. */
  onEvent?(event: JsonObject): void;
}

type Message = UserAction | HostReport;
type Command = Effect | Patch;

interface DriverHost {
  /** The driver calls this at each use, because any option may change. */
  options(): HeadlessOptions;
  storage: ChatStorage;
  initial: HeadlessOptions['initial'];
  /** Takes the patches that follow from one message. */
  show(patches: Patch[]): void;
}

const loadFailure: Failure = {
  code: 'unavailable',
  title: 'The chat could not load',
  message: 'Its WebAssembly module did not download or start.',
  tone: 'critical',
  retry: true,
};

function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

function configurationOf(options: HeadlessOptions, contextError?: string): string {
  const { appContext, frontendTools, pageSources, renderers, userIdentity, suggestions, dashboard, debug } =
    options;
  return serialize({
    type: 'configure',
    appContext,
    contextError,
    tools: frontendTools,
    pageSources,
    renderers,
    userIdentity,
    suggestions,
    dashboard,
    support: options.agentId === supportAgentId,
    plain: Boolean(options.url),
    debug,
    events: debug || options.onEvent !== undefined,
  });
}

/** Performs a session's commands and reports back. It decides nothing, and draws nothing. */
export class Driver {
  readonly #host: DriverHost;
  readonly #storage: ChatStorage;
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  #runtime?: Runtime;
  #session?: Session;
  #stream?: AbortController;
  #tool?: AbortController;
  #configuration = '';
  #loadFailed = false;
  #closed = false;

  constructor(host: DriverHost) {
    this.#host = host;
    this.#storage = host.storage;
    void this.#load();
  }

  act(action: UserAction): void {
    if (this.#session) this.#send(action);
    else if (!this.#closed) this.#actEarly(action);
  }

  /** Tells the session the host's current context and tools. */
  configure(): void {
    this.#send();
  }

  messages(): JsonObject[] {
    return JSON.parse(this.#session?.messages() ?? '[]');
  }

  isDashboardRoute(route: string): boolean {
    return (this.#runtime?.resolveRoute?.(route) ?? 'null') !== 'null';
  }

  close(): void {
    this.#closed = true;
    this.#session?.close();
    this.#session = undefined;
    this.#stream?.abort();
    this.#tool?.abort();
    for (const timer of this.#timers.values()) clearTimeout(timer);
  }

  async #load(): Promise<void> {
    this.#loadFailed = false;
    this.#showEarlyStatus();
    this.#runtime = await loadRuntime().catch(() => undefined);
    if (this.#closed) return;
    if (!this.#runtime) {
      this.#loadFailed = true;
      this.#showEarlyStatus();
      return;
    }

    this.#session = new Session(this.#runtime);
    const { saved, early = [] } = this.#storage.value;
    const { agentId } = this.#host.options();
    const { initial } = this.#host;
    this.#send(
      { type: 'start', agentId, saved, initial, freshThreadId: `thr_${randomId()}`, idSeed: randomId() },
      ...early.map((text): Message => ({ type: 'say', text })),
    );
    this.#storage.update({ early: [] });
  }

  #actEarly(action: UserAction): void {
    const { early = [] } = this.#storage.value;
    if (action.type === 'say') this.#storage.update({ early: [...early, action.text] });
    if (action.type === 'stop') {
      this.#storage.update({ early: [] });
      this.#host.show(early.map((text) => ({ type: 'draft', text })));
    }
    if (this.#loadFailed) void this.#load();
    else this.#showEarlyStatus();
  }

  #showEarlyStatus(): void {
    const queued = (this.#storage.value.early ?? []).map((content) => ({ content }));
    const waiting = queued.length > 0 ? 'working' : 'loading';
    const failure = this.#loadFailed ? loadFailure : undefined;
    this.#host.show([{ type: 'status', phase: failure ? 'idle' : waiting, queued, failure }]);
  }

  /** Returns a `configure` message if the options have changed, and otherwise none. */
  #newConfiguration(): string[] {
    const before = this.#configuration;
    const options = this.#host.options();
    try {
      this.#configuration = configurationOf(options);
    } catch (error) {
      // A context that is not JSON is the developer's to fix, and must not cost the user a message.
      this.#configuration = configurationOf({ ...options, appContext: undefined }, messageOf(error));
    }
    return this.#configuration === before ? [] : [this.#configuration];
  }

  #send(...messages: Message[]): void {
    const session = this.#session;
    if (!session) return;
    const texts = [...this.#newConfiguration(), ...messages.map(serialize)];
    this.#perform(...texts.map((text) => session.send(text, Date.now())));
  }

  #perform(...answers: string[]): void {
    const patches: Patch[] = [];
    for (const answer of answers) {
      for (const command of JSON.parse(answer) as Command[]) this.#performOne(command, patches);
    }
    if (patches.length > 0) this.#host.show(patches);
  }

  #performOne(command: Command, patches: Patch[]): void {
    const { options } = this.#host;
    switch (command.type) {
      case 'open':
        void this.#openStream(command);
        break;
      case 'abort':
        this.#stream?.abort();
        break;
      case 'post':
        void callService(options(), command.path, { method: 'POST' });
        break;
      case 'undo': {
        const body = { toolCallId: command.id };
        void this.#report('undone', command.id, callService(options(), command.path, { method: 'POST', body }));
        break;
      }
      case 'loadPage':
        void this.#report('page', command.id, callService(options(), command.path));
        break;
      case 'loadHostPage':
        void this.#report('page', command.id, this.#loadHostPage(command));
        break;
      case 'execute':
        void this.#runTool(command.id, (signal) => {
          const tool = options().frontendTools?.[command.name];
          if (!tool) throw new Error('The page no longer has this tool.');
          return tool.execute(command.arguments, { signal });
        });
        break;
      case 'navigate':
        void this.#runTool(command.id, async () => void (await options().dashboard?.navigate(command.route)));
        break;
      case 'refresh':
        void this.#runTool(command.id, async () => void (await options().dashboard?.refresh()));
        break;
      case 'abortTool':
        this.#tool?.abort();
        break;
      case 'wait':
        this.#wait(command);
        break;
      case 'save':
        this.#storage.update({ saved: command });
        break;
      default:
        patches.push(command);
    }
  }

  async #report(type: 'page' | 'undone', id: string, answer: Promise<HttpResponse>): Promise<void> {
    this.#send({ type, id, ...(await answer) });
  }

  async #loadHostPage({ source, params, cursor, limit }: LoadHostPage): Promise<HttpResponse> {
    try {
      const page = await this.#host.options().pageSources?.[source]?.load({ params, cursor, limit });
      return { status: 200, body: serialize(page) };
    } catch (error) {
      return errorResponse(500, error);
    }
  }

  #wait({ timer, ms }: SetTimer): void {
    clearTimeout(this.#timers.get(timer));
    const fire = (): void => this.#send({ type: 'timer', timer });
    this.#timers.set(timer, setTimeout(fire, ms));
  }

  async #openStream({ stream, path, body }: OpenStream): Promise<void> {
    this.#stream = new AbortController();
    const answer = await callService(this.#host.options(), path, {
      method: body ? 'POST' : 'GET',
      body,
      signal: this.#stream.signal,
      onBytes: (bytes) => {
        if (this.#session) this.#perform(this.#session.receive(stream, bytes, Date.now()));
      },
    });
    this.#send({ type: 'closed', stream, ...answer });
  }

  /** Runs the host's code, and reports its outcome if a call with an id waits for it. */
  async #runTool(id: string | undefined, work: (signal: AbortSignal) => unknown): Promise<void> {
    const controller = new AbortController();
    if (id !== undefined) this.#tool = controller;
    // Host code starts only once the other commands are done, since one of them saves that it has run.
    await undefined;
    if (this.#closed) return;

    let outcome: { result?: string; error?: string };
    try {
      const value = await work(controller.signal);
      outcome = { result: typeof value === 'string' ? value : serialize(value) };
    } catch (error) {
      outcome = { error: messageOf(error) };
    }
    if (id !== undefined) this.#send({ type: 'toolDone', id, ...outcome });
  }
}
