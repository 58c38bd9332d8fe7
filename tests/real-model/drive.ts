// Drives the demo with the model of a llama.cpp server, through both of its endpoints, and prints what happened.
// It is not part of the test suite. docs/models.md says how to run it.
import { join } from 'node:path';
import { Conversation } from '../support/conversation.ts';
import { startDemo } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

const [llamaUrl = 'http://127.0.0.1:8080'] = process.argv.slice(2);
const route = '/mcp-servers/srv_helpdesk/config';

const errands = {
  async 'A read'({ talk }) {
    const turn = await talk().say('Get this server and tell me its status.');
    return {
      ...turn,
      worked: turn.calls.some(({ name }) => name.startsWith('mcpstack')) && /healthy/i.test(turn.text),
    };
  },

  async 'A rendered result'({ talk }) {
    const turn = await talk().say('List my MCP servers, then show the result in a table.');
    return { ...turn, worked: turn.calls.some(({ args }) => args.rows?.length > 0) };
  },

  async 'An approved write'({ talk, owner }) {
    const conversation = talk();
    const held = await conversation.say('Update this server: set its description to "Tickets for support".');
    if (held.interrupts.length === 0) return { ...held, worked: false };
    const { text } = await conversation.decide(held.interrupts, { approved: true });
    const { description } = await owner.get('/servers/srv_helpdesk');
    return { calls: held.calls, text, worked: description === 'Tickets for support' };
  },

  async 'A cited docs answer'({ demo }) {
    const { text, links, calls } = await new Visitor(demo.url).ask('Does it work with Ollama?');
    return { text, calls, worked: links.some((link) => link.startsWith('/docs/')) };
  },
};

for (const model of ['openai:local', 'anthropic:local']) {
  const demo = await startDemo({
    flags: ['--model', model, '--models', join(import.meta.dirname, 'models.json')],
    env: {
      OPENAI_BASE_URL: `${llamaUrl}/v1`,
      OPENAI_API_KEY: '',
      ANTHROPIC_BASE_URL: llamaUrl,
      ANTHROPIC_API_KEY: '',
    },
  });
  const owner = await demo.signIn();
  const talk = () => new Conversation(demo.url, owner.token, { route });
  for (const [name, errand] of Object.entries(errands)) {
    const { worked, calls, text } = await errand({ demo, owner, talk }).catch(({ message }) => ({
      text: message,
    }));
    console.log(`${model}: ${name} ${worked ? 'worked' : 'FAILED'}`);
    console.log(`  ${JSON.stringify({ calls, text }).slice(0, 1000)}`);
  }
  await demo.kill();
}
process.exit();
