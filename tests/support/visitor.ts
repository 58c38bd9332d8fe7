// A visitor who asks the support widget's agent, through the official AG-UI client.
import { randomUUID } from 'node:crypto';
import { HttpAgent } from '@ag-ui/client';

export class Visitor {
  /** `page` is the page context that the widget would send: route, selection and so on. */
  constructor(url, page = { route: '/site' }) {
    this.page = page;
    this.client = new HttpAgent({ url: `${url}/api/v1/agents/agt_support/ag-ui`, headers: { origin: url } });
  }

  /** Returns the answer's text, the addresses that it links to, and the names of the tools called. */
  async ask(content) {
    this.client.addMessage({ id: randomUUID(), role: 'user', content });
    const context = [{ description: 'appContext', value: JSON.stringify(this.page) }];
    const { newMessages } = await this.client.runAgent({ context });
    const replies = newMessages.filter(({ role }) => role === 'assistant');
    const text = replies.map((reply) => reply.content ?? '').join('');
    return {
      text,
      links: [...text.matchAll(/\]\(([^)\s]+)\)/g)].map(([, link]) => link),
      calls: replies.flatMap(({ toolCalls = [] }) => toolCalls).map((call) => call.function.name),
    };
  }
}
