// Tests an agent that has every tool of a real Gitea, with each vendor's protocol.
import assert from 'node:assert/strict';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, describe, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { firstIssues, repository, startGitea } from '../support/gitea.ts';
import { allowing, startHostWith } from '../support/hosting.ts';
import { assertOnlyGrows, textOf, thinkingIn } from '../support/vendors/assertions.ts';
import { models, startVendorMock } from '../support/vendors/mock.ts';

const [gitea, mock] = await Promise.all([startGitea(), startVendorMock()]);
const { flags, env } = mock.options();
const { server, owner } = await startHostWith({ flags: [...flags, ...allowing(gitea.host)], env });
after(() => Promise.all([server.kill(), gitea.kill()]));
const tools = await gitea.importAs(owner);

const newAgent = (model) => owner.post('/agents', { name: model, prompt: 'You help with Gitea.', model, tools });
const talkTo = ({ id }, route) => new Conversation(server.url, owner.token, { agentId: id, route, tools: [] });
const page = (path = '') => `/${repository.owner}/${repository.repo}${path}`;

const find = (args) => [['findTools', args]];
const use = (name, args = {}) => ['callTool', { name, arguments: { ...repository, ...args } }];

const wordsOf = ({ parts, tools }) => new Set(`${textOf(parts)} ${JSON.stringify(tools)}`.match(/[\w-]+/g));
const lastResult = ({ prompt }) => textOf([prompt.parts.findLast(({ type }) => type === 'result')]);

/** Whether the text has the tool's definition, and not only its name. */
function defines(text, name) {
  const definition = new RegExp(`"name":\\s*"${name}"(?:(?!"name":\\s*")[^])*"parameters"`);
  return definition.test(text);
}

/** The turns after the issue has been filed. Each is on another page, and its last result must contain `sees`. */
const laterTurns = (index, title) => [
  {
    route: page(`/issues/${index}`),
    say: 'What is this one about?',
    steps: [find({ names: ['issueGetIssue'] }), [use('issueGetIssue', { index })]],
    sees: title,
  },
  {
    route: page('/issues/1'),
    say: 'And this one?',
    steps: [[use('issueGetIssue', { index: 1 })]],
    sees: firstIssues[0],
  },
  { route: page('/pulls'), say: 'Thanks. What is a pull request?', steps: [] },
  {
    route: page('/labels'),
    say: 'Gibt es hier Labels oder Meilensteine?',
    steps: [
      find({ query: 'list labels and milestones of a repository' }),
      { text: 'Ich sehe nach.', calls: [use('issueListLabels'), use('issueGetMilestonesList')] },
    ],
  },
  {
    route: page('/issues/999'),
    say: 'Why is this page empty?',
    steps: [[use('issueGetIssue', { index: 999 })]],
    sees: '404',
  },
  {
    route: '/user/settings',
    say: 'Who am I?',
    steps: [[['callTool', { name: 'userGetCurrent', arguments: {} }]]],
    sees: 'ada@example.test',
  },
  {
    route: page('/settings'),
    say: 'Is this repository private?',
    steps: [[use('repoGet')]],
    sees: '"private":true',
  },
  {
    route: page('/issues?state=closed'),
    say: 'Is anything closed?',
    steps: [[use('issueListIssues', { state: 'closed' })]],
  },
  {
    route: page('/issues/2'),
    say: 'Read me this one.',
    steps: [[use('issueGetIssue', { index: 2 })]],
    sees: firstIssues[1],
  },
  { route: page('/activity'), say: 'Sum up what we did.', steps: [] },
];

test('every operation of the spec is a tool, and every GET a confirmed read', async () => {
  const { paths } = await (await fetch(`${gitea.url}/swagger.v1.json`)).json();
  const methods = Object.values(paths).flatMap(Object.keys);
  assert.equal(tools.length, methods.length);
  assert.equal(
    tools.filter(({ access }) => access === 'read').length,
    methods.filter((each) => each === 'get').length,
  );
});

for (const model of [models.responses, models.chat, models.deepSeek, models.anthropic]) {
  describe(model, async () => {
    const agent = await newAgent(model);
    const conversation = talkTo(agent, page('/issues'));
    const title = `The logo is blurry, says ${model}`;
    const exchanges = [];

    /** Has the model play the steps and then answer, and records its requests. */
    async function played(steps, run) {
      const recorded = mock.record();
      mock.play(...steps, 'Here you are.');
      const turn = await run().finally(() => exchanges.push(...recorded()));
      if (turn.interrupts.length === 0) assert.match(turn.text, /Here you are\.$/);
      return turn;
    }

    test('lists the issues without asking, and the client sees a call of the real tool', async () => {
      const steps = [find({ names: ['issueListIssues'] }), [use('issueListIssues')]];
      const { calls, interrupts } = await played(steps, () => conversation.say('What is open here?'));
      assert.deepEqual(interrupts, []);
      assert.partialDeepStrictEqual(calls.at(-1), { name: 'issueListIssues', args: repository });
      for (const each of firstIssues) assert(lastResult(exchanges.at(-1)).includes(each), each);
    });

    test('files an issue once, and only after approval', async () => {
      conversation.route = page('/issues/new');
      const steps = [find({ names: ['issueCreateIssue'] }), [use('issueCreateIssue', { title })]];
      const { calls, interrupts } = await played(steps, () =>
        conversation.say('Make a note that the logo is blurry'),
      );
      assert(defines(textOf(exchanges.at(-1).prompt.parts), 'issueCreateIssue'), lastResult(exchanges.at(-1)));
      assert.partialDeepStrictEqual(calls.at(-1), { name: 'issueCreateIssue', args: { title } });
      assert.equal(interrupts.length, 1);
      assert.deepEqual(await gitea.issuesTitled(title), []);

      await played([], () => conversation.decide(interrupts, { approved: true }));
      assert.equal((await gitea.issuesTitled(title)).length, 1);
      assert(lastResult(exchanges.at(-1)).includes(title));
    });

    test('carries on for ten turns, and each message keeps its own page', async () => {
      const [{ number }] = await gitea.issuesTitled(title);
      const turns = laterTurns(number, title);
      for (const { route, say, steps, sees } of turns) {
        conversation.route = route;
        const { interrupts } = await played(steps, () => conversation.say(say));
        assert.deepEqual(interrupts, []);
        if (sees) assert(lastResult(exchanges.at(-1)).includes(sees), lastResult(exchanges.at(-1)));
      }

      const said = textOf(exchanges.at(-1).prompt.parts.filter(({ role }) => role === 'user'));
      const contexts = said.match(/<page_context\b.*?<\/page_context>/gs).slice(-turns.length);
      for (const [index, { route }] of turns.entries()) assert(contexts[index].includes(route), contexts[index]);
      assert.equal((await gitea.issuesTitled(title)).length, 1);
    });

    test('the first request is under 48 kB, and names every tool', (t) => {
      const [{ bytes, prompt }] = exchanges;
      t.diagnostic(`${bytes} bytes, for ${tools.length} tools`);
      assert(bytes < 48_000, `${bytes} bytes`);
      const words = wordsOf(prompt);
      assert.deepEqual(
        tools.filter(({ toolName }) => !words.has(toolName)),
        [],
      );
    });

    test('each request begins with the whole of the one before, and has all the thinking so far', () => {
      assertOnlyGrows(exchanges);
      // OpenAI's Chat Completions API returns no thinking.
      assert.equal(thinkingIn(exchanges.at(-1)).length, model === models.chat ? 0 : exchanges.length - 1);
    });

    test('the cache serves all that was sent before, and usage counts what the vendor reported', async (t) => {
      const usages = exchanges.map(({ reply }) => reply.usage);
      assert.deepEqual(
        usages.slice(1).map(({ cached }) => cached),
        usages.slice(0, -1).map(({ input }) => input),
      );
      const sum = (field) => usages.reduce((total, usage) => total + usage[field], 0);
      t.diagnostic(`${exchanges.length} requests, ${sum('cached')} of ${sum('input')} input tokens cached`);
      const { totals } = await owner.get(`/agents/${agent.id}/usage`);
      assert.partialDeepStrictEqual(totals, {
        inputTokens: sum('input'),
        cachedTokens: sum('cached'),
        outputTokens: sum('output'),
      });
    });
  });
}

test('the first request names the tool that an everyday request needs', async (t) => {
  // A model wrote these requests and labelled their tools. The last five are not in English.
  const lines = readFileSync(join(import.meta.dirname, 'requests.jsonl'), 'utf8')
    .trim()
    .split('\n');
  const requests = lines.map((line) => JSON.parse(line));
  const agent = await newAgent(models.responses);
  const named = [];
  for (const { say, needs } of requests) {
    mock.play('Hello.');
    await talkTo(agent, page()).say(say);
    const { prompt } = mock.exchanges.at(-1);
    if (wordsOf(prompt).has(needs)) named.push(needs);
    assert(mock.exchanges.at(-1).bytes < 48_000, say);
  }
  t.diagnostic(`Named for ${named.length} of ${requests.length}`);
  assert(named.length >= 0.95 * requests.length);
});

test("every request fits its vendor's published types", () => mock.assertWellTyped());
