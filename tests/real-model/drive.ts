// Drives the demo with the model of a llama.cpp server, through both of its endpoints, and prints what happened.
// It is not part of the test suite. docs/evals.md says how to run it.
import { join } from 'node:path';
import { Conversation } from '../support/conversation.ts';
import { startDemo } from '../support/server.ts';
import { Visitor } from '../support/visitor.ts';

const [llamaUrl = 'http://127.0.0.1:8080', only = ''] = process.argv.slice(2);
const route = '/mcp-servers/srv_helpdesk/tools';

// Each takes one call and is spelt out, so that a very small model can follow it.
const errands = {
  async 'A read'({ talk }) {
    const turn = await talk().say('Get this server and tell me its status.');
    return {
      ...turn,
      worked: turn.calls.some(({ name }) => name.startsWith('mcpstack')) && /healthy/i.test(turn.text),
    };
  },

  async 'A rendered table'({ talk }) {
    const turn = await talk().say(
      'Show a table with the arguments {"title": "Logs", "page": {"source": "serverRequestLogs"}}.',
    );
    // A cursor or a tool that the model made up would leave the table without rows.
    const wouldLoad = (page) => page?.source === 'serverRequestLogs' && !page.cursor && !page.params?.tool;
    return { ...turn, worked: turn.calls.some(({ args }) => wouldLoad(args.page)) };
  },

  async 'A rendered card'({ talk }) {
    const turn = await talk('renderOperationsInsight').say(
      'Call renderOperationsInsight with the title "Helpdesk" and the summary "All is well."',
    );
    // Only a call that the server accepts reaches the browser, which answers with its route.
    const wasShown = turn.results.some((result) => result.startsWith('{"route"'));
    return { ...turn, worked: wasShown && turn.calls.some(({ args }) => args.title === 'Helpdesk') };
  },

  async 'An approved write'({ talk, owner }) {
    const conversation = talk();
    const held = await conversation.say('Disable the tool createTicket on this server.');
    if (held.interrupts.length === 0) return { ...held, worked: false };
    const { text } = await conversation.decide(held.interrupts, { approved: true });
    const { tools } = await owner.get('/servers/srv_helpdesk');
    return { calls: held.calls, text, worked: !tools.find(({ name }) => name === 'createTicket').enabled };
  },

  async 'A cited docs answer'({ demo }) {
    const { text, links, calls } = await new Visitor(demo.url).ask(
      'Get the doc with slug "backup". What does the backup file contain?',
    );
    return { text, calls, worked: links.includes('/docs/backup') && /database|key/i.test(text) };
  },
};

for (const model of ['anthropic:local', 'openai:local']) {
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
  const talk = (renderer = 'renderPaginatedResourceList') =>
    new Conversation(demo.url, owner.token, { route, tools: [renderer] });
  for (const [name, errand] of Object.entries(errands).filter(([title]) => title.match(only))) {
    const { worked, calls, text, results } = await errand({ demo, owner, talk }).catch(({ message }) => ({
      text: message,
    }));
    console.log(`${model}: ${name} ${worked ? 'worked' : 'FAILED'}`);
    console.log(`  ${JSON.stringify({ calls, text, results }).slice(0, 1000)}`);
  }
  await demo.kill();
}
process.exit();
