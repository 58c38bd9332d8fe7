import type { Memory } from './memory.ts';
import type { Command, Effect, Failure, Message, Patch, UserAction } from './protocol.ts';
import { loadRuntime, type Runtime, type Session } from './runtime.ts';
import { callService } from './service.ts';
import type { ChatOptions } from './types.ts';

const loadFailure: Failure = {
  code: 'unavailable',
  title: 'The chat could not load',
  message: 'Its WebAssembly module did not download or start.',
  retry: true,
};

function randomId(): string {
  const bytes = crypto.getRandomValues(new Uint8Array(16));
  return Array.from(bytes, (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** Half of a surrogate pair has no UTF-8 form, and the session would refuse the whole message. */
function serialize(value: unknown): string {
  return JSON.stringify(value, (_key, each: unknown) => (typeof each === 'string' ? each.toWellFormed() : each));
}

/** Performs a session's commands in the browser and reports back. It decides nothing, and draws nothing. */
export class Driver {
  readonly #options: ChatOptions;
  readonly #memory: Memory;
  readonly #show: (patch: Patch) => void;
  readonly #timers = new Map<string, ReturnType<typeof setTimeout>>();
  #runtime?: Runtime;
  #session?: Session;
  #stream?: AbortController;
  #tool?: AbortController;
  #configuration = '';
  #loadFailed = false;
  #closed = false;

  /** `options` is read anew at each use. */
  constructor(options: ChatOptions, memory: Memory, show: (patch: Patch) => void) {
    this.#options = options;
    this.#memory = memory;
    this.#show = show;
    void this.#load();
  }

  act(action: UserAction): void {
    if (this.#session) this.#send(action);
    else this.#actEarly(action);
  }

  /** Tells the session the host's current context and tools. */
  configure(): void {
    if (!this.#session) return;
    const { appContext, frontendTools: tools, dashboard, suggestions } = this.#options;
    const message: Message = { type: 'configure', appContext, tools, suggestions };
    if (dashboard) {
      const { organization, permissions, resourceNames } = dashboard;
      message.dashboard = { organization, permissions, resourceNames };
    }
    try {
      const configuration = serialize(message);
      if (configuration === this.#configuration) return;
      this.#configuration = configuration;
    } catch (error) {
      // A context that is not JSON is the developer's to fix, and must not cost the user a message.
      reportError(error);
      return;
    }
    this.#perform(this.#session.send(this.#configuration, Date.now()));
  }

  isDashboardRoute(route: string): boolean {
    return (this.#runtime?.resolveRoute(route) ?? 'null') !== 'null';
  }

  close(): void {
    this.#closed = true;
    this.#session?.delete();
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

    this.#session = new this.#runtime.Session();
    const { saved, early = [] } = this.#memory.value;
    const { agentId } = this.#options;
    this.#send({ type: 'start', agentId, saved, freshThreadId: `thr_${randomId()}`, idSeed: randomId() });
    for (const text of early) this.#send({ type: 'say', text });
    this.#memory.update({ early: [] });
  }

  #actEarly(action: UserAction): void {
    const { early = [] } = this.#memory.value;
    if (action.type === 'say') this.#memory.update({ early: [...early, action.text] });
    if (action.type === 'stop') {
      this.#memory.update({ early: [] });
      for (const text of early) this.#show({ type: 'draft', text });
    }
    if (this.#loadFailed) void this.#load();
    else this.#showEarlyStatus();
  }

  #showEarlyStatus(): void {
    const queued = (this.#memory.value.early ?? []).map((content) => ({ content }));
    if (this.#loadFailed) this.#show({ type: 'status', phase: 'idle', queued, failure: loadFailure });
    else this.#show({ type: 'status', phase: queued.length > 0 ? 'working' : 'loading', queued });
  }

  #send(message: Message): void {
    this.configure();
    if (this.#session) this.#perform(this.#session.send(serialize(message), Date.now()));
  }

  #perform(commands: string): void {
    for (const command of JSON.parse(commands) as Command[]) this.#performOne(command);
  }

  #performOne(command: Command): void {
    const options = this.#options;
    switch (command.type) {
      case 'open':
        void this.#openStream(command);
        break;
      case 'abort':
        this.#stream?.abort();
        break;
      case 'post':
        void callService(options, command.path, { method: 'POST' });
        break;
      case 'loadPage':
        void callService(options, command.path).then((answer) =>
          this.#send({ type: 'page', id: command.id, ...answer }),
        );
        break;
      case 'execute':
        void this.#runTool(command.id, (signal) => {
          const tool = options.frontendTools?.[command.name];
          if (!tool) throw new Error('The page no longer has this tool.');
          return tool.execute(command.arguments, { signal });
        });
        break;
      case 'navigate':
        void this.#runTool(command.id, async () => void (await options.dashboard?.navigate(command.route)));
        break;
      case 'refresh':
        void this.#runTool(command.id, async () => void (await options.dashboard?.refresh()));
        break;
      case 'abortTool':
        this.#tool?.abort();
        break;
      case 'wait':
        this.#wait(command);
        break;
      case 'save':
        this.#memory.update({ saved: command });
        break;
      default:
        this.#show(command);
    }
  }

  #wait({ timer, ms }: Extract<Effect, { type: 'wait' }>): void {
    clearTimeout(this.#timers.get(timer));
    const fire = (): void => this.#send({ type: 'timer', timer });
    this.#timers.set(timer, setTimeout(fire, ms));
  }

  async #openStream({ stream, path, body }: Extract<Effect, { type: 'open' }>): Promise<void> {
    this.#stream = new AbortController();
    const answer = await callService(this.#options, path, {
      method: body ? 'POST' : 'GET',
      body,
      signal: this.#stream.signal,
      onBytes: (bytes) => {
        if (this.#session) this.#perform(this.#session.receive(stream, bytes, Date.now()));
      },
    });
    this.#send({ type: 'closed', stream, ...answer });
  }

  /** Without an id, no call waits for the outcome. */
  async #runTool(id: string | undefined, work: (signal: AbortSignal) => unknown): Promise<void> {
    const controller = new AbortController();
    if (id !== undefined) this.#tool = controller;
    // Host code starts only once the other commands are done, since one of them saves that it has run.
    await undefined;

    let outcome: { result?: string; error?: string };
    try {
      const value = await work(controller.signal);
      outcome = { result: typeof value === 'string' ? value : serialize(value) };
    } catch (error) {
      outcome = { error: error instanceof Error ? error.message : String(error) };
    }
    if (id !== undefined) this.#send({ type: 'toolDone', id, ...outcome });
  }
}
