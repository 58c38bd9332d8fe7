// Holds one thread with an agent through the official AG-UI client, in place of a browser.
import { randomUUID } from 'node:crypto';
import { HttpAgent } from '@ag-ui/client';

export const browserTools = [
  'getDashboardContext',
  'refreshDashboardView',
  'navigateDashboard',
  'renderPaginatedResourceList',
  'renderOperationsInsight',
  'renderOperationsChart',
];

export class Conversation {
  /** Every event that the client has received so far. */
  events = [];

  constructor(
    url,
    token,
    { agentId = 'agt_operator', route = '/', threadId = randomUUID(), tools = browserTools } = {},
  ) {
    Object.assign(this, { route, threadId, tools });
    this.agentUrl = `${url}/api/v1/agents/${agentId}`;
    this.headers = { authorization: `Bearer ${token}` };
    this.client = new HttpAgent({ url: `${this.agentUrl}/ag-ui`, headers: this.headers, threadId });
  }

  say(content) {
    this.client.addMessage({ id: randomUUID(), role: 'user', content });
    return this.turn();
  }

  decide(interrupts, payload, status = 'resolved') {
    return this.turn(interrupts.map(({ id }) => ({ interruptId: id, status, payload })));
  }

  /** Makes one run and returns its RUN_FINISHED event. Throws if the run ends any other way. */
  async run(resume?) {
    const tools = this.tools.map((name) => ({ name, description: name, parameters: {} }));
    const context = [{ description: 'appContext', value: JSON.stringify({ route: this.route }) }];
    let failure = null;
    await this.client.runAgent(
      { tools, context, resume },
      {
        onEvent: ({ event }) => void this.events.push(event),
        onRunFailed: ({ error }) => {
          failure = error;
          return { stopPropagation: true };
        },
      },
    );
    if (failure) throw failure;
    const last = this.events.at(-1);
    if (last.type !== 'RUN_FINISHED') throw new Error(`${last.code}: ${last.message}`);
    return last;
  }

  /** Runs until the agent is done or asks for approval. Returns its text, calls, results and interrupts. */
  async turn(resume?) {
    const known = new Set(this.client.messages.map(({ id }) => id));
    for (let finished = await this.run(resume); ; finished = await this.run()) {
      const added = this.client.messages.filter(({ id }) => !known.has(id));
      const replies = added.filter(({ role }) => role === 'assistant');
      const calls = replies
        .flatMap(({ toolCalls = [] }) => toolCalls)
        .map(({ id, function: call }) => ({ id, name: call.name, args: JSON.parse(call.arguments) }));
      const waiting = this.#answerBrowserCalls(calls);
      const interrupts = finished.outcome.interrupts ?? [];
      if (interrupts.length > 0 || waiting === 0) {
        const results = added.filter(({ role }) => role === 'tool').map(({ content }) => content);
        return { text: replies.map(({ content }) => content ?? '').join('\n'), calls, results, interrupts };
      }
    }
  }

  /** Posts a run directly, so that it can hold input that the official client would refuse to send. */
  post(input) {
    const body =
      typeof input === 'string' ? input : { threadId: this.threadId, runId: 'r', messages: [], ...input };
    return this.#request('POST', '/ag-ui', typeof body === 'string' ? body : JSON.stringify(body));
  }

  attach() {
    return this.#request('GET', `/threads/${this.threadId}/events`);
  }

  stop() {
    return this.#request('POST', `/threads/${this.threadId}/stop`);
  }

  #request(method, path, body?) {
    return fetch(this.agentUrl + path, { method, headers: this.headers, body });
  }

  #answerBrowserCalls(calls) {
    const answered = new Set(this.client.messages.map(({ toolCallId }) => toolCallId));
    const waiting = calls.filter(({ id, name }) => this.tools.includes(name) && !answered.has(id));
    for (const { id, name, args } of waiting) {
      if (name === 'navigateDashboard') this.route = args.route;
      const content = JSON.stringify({ route: this.route });
      this.client.addMessage({ id: randomUUID(), role: 'tool', toolCallId: id, content });
    }
    return waiting.length;
  }
}

/** Reads a response to its end, and returns its events. */
export async function eventsOf(response) {
  const frames = (await response.text()).split('\n\n').filter((frame) => frame.startsWith('data: '));
  return frames.map((frame) => JSON.parse(frame.slice('data: '.length)));
}
