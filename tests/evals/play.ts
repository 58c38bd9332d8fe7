// Plays one case through the official AG-UI client, as a browser would, and declines every write.
import { randomUUID } from 'node:crypto';
import { HttpAgent } from '@ag-ui/client';

const browserTools = [
  'getDashboardContext',
  'refreshDashboardView',
  'navigateDashboard',
  'renderPaginatedResourceList',
  'renderOperationsInsight',
  'renderOperationsChart',
];

/** Gives the last turn's text, its calls, and the interrupts that hold its writes. */
export async function play(url, token, { route, say }) {
  const client = new HttpAgent({
    url: `${url}/api/v1/agents/agt_operator/ag-ui`,
    headers: { authorization: `Bearer ${token}` },
    threadId: randomUUID(),
  });

  async function run(resume) {
    let interrupts = [];
    const tools = browserTools.map((name) => ({ name, description: name, parameters: {} }));
    const context = [{ description: 'appContext', value: JSON.stringify({ route }) }];
    const onEvent = ({ event }) => {
      if (event.type === 'RUN_ERROR') throw new Error(event.message);
      if (event.type === 'RUN_FINISHED') interrupts = event.outcome?.interrupts ?? [];
    };
    await client.runAgent({ tools, context, resume }, { onEvent });
    return interrupts;
  }

  async function finishTurn(resume?) {
    const start = client.messages.length;
    for (let interrupts = await run(resume); ; interrupts = await run(undefined)) {
      const replies = client.messages.slice(start).filter(({ role }) => role === 'assistant');
      const calls = replies
        .flatMap(({ toolCalls = [] }) => toolCalls)
        .map(({ id, function: call }) => ({ id, name: call.name, args: JSON.parse(call.arguments) }));
      const answered = new Set(client.messages.map(({ toolCallId }) => toolCallId));
      const waiting = calls.filter(({ id, name }) => browserTools.includes(name) && !answered.has(id));
      for (const { id, name, args } of waiting) {
        if (name === 'navigateDashboard') route = args.route;
        client.addMessage({ id: randomUUID(), role: 'tool', toolCallId: id, content: '{}' });
      }
      if (interrupts.length > 0 || waiting.length === 0) {
        return { text: replies.map(({ content }) => content ?? '').join('\n'), calls, interrupts };
      }
    }
  }

  const turns = [];
  for (const content of [say].flat()) {
    client.addMessage({ id: randomUUID(), role: 'user', content });
    const turn = await finishTurn();
    turns.push(turn);
    const declines = turn.interrupts.map(({ id }) => ({ interruptId: id, status: 'cancelled' }));
    if (declines.length > 0) await finishTurn(declines);
  }
  return turns.at(-1);
}
