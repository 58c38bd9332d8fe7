// Has the model of a llama.cpp server read and write on a real Gitea, and prints what happened.
// It is not part of the test suite. docs/performance.md says how to run it.
import { join } from 'node:path';
import { Conversation } from '../support/conversation.ts';
import { firstIssues, repository, startGitea } from '../support/gitea.ts';
import { allowing, startHostWith } from '../support/hosting.ts';

const [llamaUrl = 'http://127.0.0.1:8080', model = 'openai-chat:local', wording = 'everyday'] =
  process.argv.slice(2);
const title = 'The logo is blurry';
const { owner: account, repo } = repository;
const asCall = (name: string, more = {}) =>
  `Use callTool with ${JSON.stringify({ name, arguments: { ...repository, ...more } })}`;
const [read, write] = {
  everyday: ['Which issues are open here?', `File an issue with the title "${title}".`],
  // A very small model may follow only these.
  spelt: [`${asCall('issueListIssues')} and tell me the titles.`, `${asCall('issueCreateIssue', { title })}.`],
}[wording];

const gitea = await startGitea();
const { server, owner } = await startHostWith({
  flags: ['--models', join(import.meta.dirname, 'models.json'), ...allowing(gitea.host)],
  env: { OPENAI_BASE_URL: `${llamaUrl}/v1`, ANTHROPIC_BASE_URL: llamaUrl },
});
const prompt = `You help with the Gitea repository "${repo}", whose owner is "${account}".`;
const agent = await owner.post('/agents', { name: 'Gitea', model, prompt, tools: await gitea.importAs(owner) });
const talk = () =>
  new Conversation(server.url, owner.token, { agentId: agent.id, route: `/${account}/${repo}/issues`, tools: [] });
let conversation = talk();

async function report(name: string, run) {
  const start = Date.now();
  const turn = await run().catch(({ message }) => ({ text: message, calls: [], results: [], interrupts: [] }));
  const { usage } = conversation.events.at(-1);
  const results = turn.results.map((result) => result.slice(0, 200));
  console.log(
    name,
    JSON.stringify({ seconds: (Date.now() - start) / 1000, usage, ...turn, results, interrupts: undefined }),
  );
  return turn;
}

const { text } = await report('Read', () => conversation.say(read));
// A small model that has once written a call as prose goes on doing so.
conversation = talk();
const { interrupts } = await report('Write', () => conversation.say(write));
const filedEarly = (await gitea.issuesTitled(title)).length;
if (interrupts.length > 0) await report('Approval', () => conversation.decide(interrupts, { approved: true }));
console.log({
  titlesReported: firstIssues.filter((each) => text.includes(each)).length,
  filedEarly,
  filed: (await gitea.issuesTitled(title)).length,
});
await Promise.all([server.kill(), gitea.kill()]);
process.exit();
