// Tests `mcpstack eval` on a customer's agent, signed in as the app's users and with stand-ins for its page.
import assert from 'node:assert/strict';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { as, mcpstack } from '../support/command.ts';
import { pageOrigin, secondsFromNow, signToken, startEmbedding } from '../support/embedding.ts';
import { startDemo, temporaryFolder } from '../support/server.ts';

const { server, owner, model, api, key, hostNotes, newAgent, offeredTools } = await startEmbedding();
after(() => server.kill());
const hosted = await hostNotes();
const agent = await newAgent(hosted.id, { getStatus: 'open', listNotes: 'read', addNote: 'write' });
const asPage = ['--embed-key', agent.embedKey, '--origin', pageOrigin];
const adaToken = await signToken(key);

function fileWith(content) {
  const path = join(temporaryFolder(), 'file');
  writeFileSync(path, typeof content === 'string' ? content : JSON.stringify(content));
  return path;
}

// The owner's session is always available, and must never be used in place of a visitor's token.
async function evaluate(cases, flags = asPage, env = {}) {
  const run = await mcpstack(['eval', '-', '--json', '--agent', agent.id, ...flags], {
    env: { ...as(owner), PATH: process.env.PATH, MCPSTACK_APP_TOKEN_ADA: adaToken, ...env },
    input: cases.map((each) => JSON.stringify(each)).join('\n'),
  });
  const report = run.stdout && JSON.parse(run.stdout);
  return { ...run, report, reasons: report.cases?.map(({ reason }) => reason ?? 'passed') };
}

const page = {
  appContext: { screen: 'note-list' },
  frontendTools: {
    pin_note: {
      description: 'Pins a note.',
      parameters: { noteId: { type: 'string', required: true } },
      result: { pinned: true },
    },
    close_panel: { description: 'Closes the panel.' },
    clear_draft: { description: 'Clears a draft.', parameters: { draft: { type: 'string' } }, destructive: true },
  },
};
const onPage = (file = page) => [...asPage, '--as', 'ada', '--page', fileWith(file)];
const everythingSent = (request) => JSON.stringify(request.messages);

test('each case runs as its own user, or as an anonymous visitor', async (context) => {
  const { improvise } = model;
  context.after(() => Object.assign(model, { improvise }));
  model.play();
  model.improvise = (messages) => messages.findLast(({ role }) => role === 'tool')?.content ?? [['listNotes']];

  const bobToken = await signToken(key, { sub: 'bob', org_id: 'south' });
  const { reasons, stdout, stderr } = await evaluate(
    [
      { say: 'Notes?', shows: 'Northern', hides: 'Southern' },
      { as: 'bob@south.test', say: 'Notes?', shows: 'Southern', hides: 'Northern' },
      { as: 'anonymous', say: 'Notes?', shows: 'No tool is named', hides: 'secret' },
    ],
    [...asPage, '--as', 'ada'],
    { MCPSTACK_APP_TOKEN_BOB_SOUTH_TEST_FILE: fileWith(`${bobToken}\n`) },
  );
  assert.deepEqual(reasons, ['passed', 'passed', 'passed']);
  assert(!(stdout + stderr).includes(adaToken));
});

test('a command gives each token once, and again when it is refused', async () => {
  const expired = await signToken(key, { exp: secondsFromNow(-3600) });
  const [tokens, log] = [fileWith(`${expired}\n${adaToken}\n`), fileWith('')];
  const command = `echo "$MCPSTACK_EVAL_USER" >> ${log}; sed -n "$(wc -l < ${log})p" ${tokens}`;
  const user = "o'brien $HOME";
  model.play('One.', 'Two.');
  const { reasons } = await evaluate(
    [{ say: 'Hi' }, { say: 'Hi' }],
    [...asPage, '--as', user, '--token-command', command],
  );
  assert.deepEqual(reasons, ['passed', 'passed']);
  assert.equal(readFileSync(log, 'utf8'), `${user}\n${user}\n`);
});

test('stand-ins are offered, give their canned outcomes, and are judged like other calls', async () => {
  const pin = [['pin_note', { noteId: 'n1' }]];
  model.play([...pin, ['close_panel']], 'Pinned.', pin, 'Again.', pin, 'It failed.', pin, 'Pinned.');
  const { reasons } = await evaluate(
    [
      { say: 'Pin it', calls: ['pin_note', 'close_panel'], with: '"noteId":"n1"' },
      { say: 'Pin it', appContext: { screen: 'note-detail' }, results: { pin_note: 'Already pinned' } },
      { say: 'Pin it', errors: { pin_note: 'No such note.' } },
      { say: 'Pin it', with: 'n2' },
    ],
    onPage(),
  );
  assert.deepEqual(reasons, ['passed', 'passed', 'passed', 'No arguments match /n2/: [{"noteId":"n1"}]']);

  const resultsIn = (index) =>
    model.requests[index].messages.filter(({ role }) => role === 'tool').map(({ content }) => content);
  assert.deepEqual([1, 3, 5].map(resultsIn), [
    ['{"pinned":true}', '{"ok":true}'],
    ['Already pinned'],
    ['internal: No such note.'],
  ]);
  const offered = model.requests[0].tools.find((tool) => tool.function.name === 'pin_note').function;
  assert.deepEqual([offered.description, offered.parameters.required], ['Pins a note.', ['noteId']]);
  assert.match(everythingSent(model.requests[0]), /note-list/);
  assert.match(everythingSent(model.requests[2]), /note-detail/);
  assert.doesNotMatch(everythingSent(model.requests[2]), /note-list/);
});

test("neither a server's write nor a destructive stand-in is approved", async () => {
  const clear = [['clear_draft', { draft: 'Shopping' }]];
  api.received.length = 0;
  model.play([['addNote', { text: 'Milk' }]], 'Declined.', clear, 'Declined.', clear, 'Declined.');
  const { status, reasons } = await evaluate(
    [{ say: 'Add', write: 'addNote' }, { say: 'Clear', write: 'clear_draft', shows: 'Shopping' }, { say: 'Hi' }],
    onPage(),
  );
  assert.deepEqual(reasons, ['passed', 'passed', 'It proposed clear_draft, and should have proposed nothing.']);
  assert.deepEqual([status, api.received], [13, []]);
  assert.match(model.results()[0], /^declined/);
});

test("the page has the SDK's renderers and its own page sources, unless it turns them off", async () => {
  const pageSources = { notes: { description: 'All notes.', result: { items: [{ id: 1 }, { id: 2 }] } } };
  model.play([['renderPaginatedResourceList', { title: 'Your notes', page: { source: 'notes' } }]], 'There.');
  const { reasons } = await evaluate([{ say: 'Show a table', shows: 'Your notes' }], onPage({ pageSources }));
  assert.deepEqual(reasons, ['passed']);
  assert.match(model.results()[0], /"rowsShown":2/);

  model.play('No.');
  await evaluate([{ say: 'Show a table' }], onPage({ renderers: false }));
  assert(!offeredTools().some((name) => name.startsWith('render')));
});

test('a mistake in the setup is named before any case runs', async () => {
  const asBob = [...asPage, '--as', 'bob'];
  const byCommand = (command) => [...asBob, '--token-command', command];
  const withToken = (token) => ({ MCPSTACK_APP_TOKEN_BOB: token });
  const mistakes = [
    [asPage, 2, /line 2: Name a user of your app, or anonymous/],
    [asBob, 2, /line 2, as bob: Set MCPSTACK_APP_TOKEN_BOB/],
    [asBob, 2, /MCPSTACK_APP_TOKEN_BOB must give a signed JWT alone/, withToken(`Bearer ${adaToken}`)],
    [
      asBob,
      3,
      /line 2, as bob: The app token has the audience "other"/,
      withToken(await signToken(key, { aud: 'other' })),
    ],
    [[...asPage, '--as', 'Ada'], 2, /MCPSTACK_APP_TOKEN_ADA is the token of "ada" already/],
    [byCommand('echo No such user >&2; exit 7'), 2, /^No such user\n.*ended with status 7/],
    [byCommand('true'), 2, /printed nothing/],
    [byCommand('yes'), 2, /printed too much/],
    [['--embed-key', agent.embedKey], 2, /--origin/],
    [['--embed-key', agent.embedKey, '--origin', 'https://other.test', '--as', 'ada'], 4, /allowed origins/],
    [
      ['--embed-key', 'mcpstack_pk_old', '--origin', pageOrigin, '--as', 'ada'],
      3,
      /not the embed key of the agent/,
    ],
    [['--embed-key', owner.token, '--origin', pageOrigin], 2, /is not an embed key/],
    [['--embed-key', '', '--origin', pageOrigin], 2, /embed.key/],
    [[], 2, /For a user of your app, give --embed-key/],
    [onPage('{"frontendTools": '), 2, /file: .*line 1/],
    [onPage({ frontendTools: { pin: { description: 'Pins.', results: 1 } } }), 2, /pin.results" is not a known/],
    [onPage({ appContext: { password: 'hunter2' } }), 2, /"password" in appContext was withheld/],
  ];
  model.play();
  for (const [flags, status, message, env] of mistakes) {
    const run = await evaluate([{ as: 'ada', say: 'Hi' }, { say: 'Hi' }], flags, env);
    assert.match(run.stderr, message);
    assert.equal(run.status, status, run.stderr);
    assert(!run.stderr.includes(adaToken) && !run.stderr.includes(owner.token));
  }
  const wrongCases = [
    [{ results: { pin: 1 } }, /line 1: "pin" is not among the frontendTools/],
    [{ results: { pin_note: { accessToken: 'abc' } } }, /would withhold this result of "pin_note"/],
    [{ agent: 'agt_operator' }, /An embed key belongs to one of your own agents/],
  ];
  for (const [wrong, message] of wrongCases) {
    assert.match((await evaluate([{ say: 'Hi', ...wrong }], onPage())).stderr, message);
  }
  assert.equal(model.requests.length, 0);
});

test("the helpdesk's cases pass on the demo, with tokens from the app's own backend", async (context) => {
  const demo = await startDemo();
  context.after(() => demo.kill());
  const { chat } = await (await fetch(`${demo.samplesUrl}/app/session`)).json();
  const folder = join(import.meta.dirname, '../../demo/helpdesk/evals');
  const { status, stdout, stderr } = await mcpstack([
    ...['eval', join(folder, 'cases.jsonl'), '--url', demo.url, '--page', join(folder, 'page.json')],
    ...['--agent', chat.agentId, '--embed-key', chat.embedKey, '--origin', demo.samplesUrl],
    ...['--token-command', `'${process.execPath}' '${folder}/token.ts' ${demo.samplesUrl}`],
  ]);
  assert.equal(status, 0, stderr);
  assert.match(stdout, /^([1-9]\d*) of \1 passed/);
});
