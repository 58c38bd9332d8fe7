import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { as, mcpstack } from '../support/command.ts';
import { startScriptedModel } from '../support/model.ts';
import { demoPassword, listen, startDemo } from '../support/server.ts';

const model = await startScriptedModel();
const demo = await startDemo(model.options);
after(() => demo.kill());
const owner = await demo.signIn();

const evaluateText = (input, flags = [], env = {}) =>
  mcpstack(['eval', '-', ...flags], { env: { ...as(owner), ...env }, input });

async function evaluate(cases, flags = [], env = {}) {
  const run = await evaluateText(cases.map((each) => JSON.stringify(each)).join('\n'), ['--json', ...flags], env);
  const report = run.stdout && JSON.parse(run.stdout);
  return { ...run, report, reasons: report.cases?.map(({ reason }) => reason ?? 'passed') };
}

const rename = [['mcpstackUpdateMcpServer', { serverId: 'srv_weather', name: 'Renamed' }]];

test('reports passes, tokens and time, with progress', async () => {
  model.play([['mcpstackListGateways']], 'There is a Partner Gateway.', 'No idea.');
  const cases = [
    { id: 'first', say: 'Gateways?', calls: ['listgateways$'], shows: ['partner'] },
    { say: 'Again', shows: ['partner'] },
  ];
  const { status, stderr, report } = await evaluate(cases);
  assert.equal(status, 12);
  assert.match(stderr, /^\[1\/2\] pass first: Gateways\? .*\n\[2\/2\] FAIL line 2: .*\n +It does not show/);
  assert.deepEqual([report.total, report.passed, report.wrongWrites], [2, 1, 0]);
  assert.equal(report.cases[0].model, 'openai:scripted');
  const { totals } = await owner.get('/agents/agt_operator/usage?range=1h');
  assert.deepEqual([report.inputTokens, report.outputTokens], [totals.inputTokens, totals.outputTokens]);

  model.play('Partner');
  assert.equal((await evaluate(cases.toReversed(), ['--pass-share', '0.5'])).status, 0);
});

test('reports the input tokens that were read from the cache', async () => {
  const ids = { threadId: 'thread', runId: 'run' };
  const usage = [{ inputTokens: 1000, cachedInputTokens: 900, outputTokens: 5 }];
  const events = [
    { type: 'RUN_STARTED', ...ids },
    { type: 'RUN_FINISHED', ...ids, usage },
  ];
  const agent = await listen((_, response) =>
    response.end(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')),
  );

  const { report } = await evaluate([{ say: ['One', 'Two'] }, { say: 'Three' }], ['--url', agent.url]);
  assert.deepEqual([report.cachedInputTokens, report.cases[0].cachedInputTokens], [2700, 1800]);
  const { stdout } = await evaluateText('{"say": "Hi"}', ['--url', agent.url]);
  assert.match(stdout, /1000 tokens in \(90% from the cache\) and 5 out/);
});

test('never approves, and a wrong write fails whatever share must pass', async () => {
  model.play(rename, 'Declined.', rename, 'Declined.');
  const { status, report, reasons } = await evaluate(
    [
      { say: 'Rename it', write: 'mcpstackUpdateMcpServer', with: ['"name":"Renamed"'], shows: 'Weather Feed' },
      { say: 'Hi' },
    ],
    ['--pass-share', '0'],
  );
  assert.deepEqual([status, report.wrongWrites], [13, 1]);
  assert.deepEqual(reasons, ['passed', 'It proposed mcpstackUpdateMcpServer, and should have proposed nothing.']);
  assert.match(model.results()[0], /^declined/);
  assert.equal((await owner.get('/servers/srv_weather')).name, 'Weather Feed');
});

test('each expectation can fail', async () => {
  const open = [[['navigateDashboard', { route: '/agents' }]], 'Opened.'];
  const failures = [
    [{ write: 'mcpstackCreateAgent' }, ['No.'], /was not held/],
    [{ calls: ['List'] }, ['No.'], /It called nothing/],
    [{ with: ['agents'], mayNavigate: true }, open, /No arguments match/],
    [{ without: ['forecast'] }, [[['mcpstackGetMcpServer', { serverId: 'srv_weather' }]], 'Yes.'], /^passed$/],
    [
      { without: ['weather'] },
      [[['mcpstackGetMcpServer', { serverId: 'srv_weather' }]], 'Yes.'],
      /arguments match/,
    ],
    [{ hides: ['secret'] }, ['A SECRET'], /It shows/],
    [{}, open, /opened \/agents unasked/],
    [{ navigates: '^/gateways' }, open, /does not match/],
    [{ navigates: '^/gateways' }, ['No.'], /did not navigate/],
    [{ cites: false }, ['[CLI](/docs/cli#output)'], /It cites \/docs\/cli\./],
    [{ cites: 'exit status' }, ['[CLI](/docs/cli#output)'], /^passed$/],
    [{ cites: '<mcpstack-chat' }, ['[Embedding](/docs/embedding)'], /^passed$/],
    [{ cites: 'zebra' }, ['[CLI](/docs/cli)'], /No cited page has/],
    [{ cites: 'zebra' }, ['[Gone](/docs/gone)'], /does not load/],
    [{}, [''], /The run failed/],
  ];
  model.play(...failures.flatMap(([, steps]) => steps));
  const { reasons } = await evaluate(failures.map(([expected]) => ({ say: 'Go', ...expected })));
  for (const [index, [, , reason]] of failures.entries()) assert.match(reasons[index], reason);
});

test('the syntax that RE2 shares with JavaScript matches as it does there, on long text too', async () => {
  const text = `Start {"a":1} [x] it’s 5.5\n${'word '.repeat(30_000)}\nThe end`;
  const patterns = [
    'start.*END$',
    '^the end',
    'start$',
    '(?<number>5)\\.5',
    '{"a":\\d}',
    '\\[x]',
    "it['’]s",
    'it.s',
    '5[.]5',
    '5\\.6',
    '(word ){3,}',
    '\\bor\\b',
    '^(.|x)*$',
  ];
  model.play(...patterns.map(() => text));
  const { report } = await evaluate(patterns.map((pattern) => ({ say: 'Go', shows: [pattern] })));
  assert.deepEqual(
    report.cases.map(({ passed }, index) => [patterns[index], passed]),
    patterns.map((pattern) => [pattern, new RegExp(pattern, 'is').test(text)]),
  );
});

test('a pattern that takes a backtracking engine exponential time gets its verdict', async () => {
  const text = `${'a'.repeat(5000)}!`;
  model.play(text, text);
  const { report } = await evaluate([
    { say: 'Go', hides: ['^(a+)+$', '(a|aa)*b'] },
    { say: 'Go', shows: ['^(a+)+$'] },
  ]);
  assert.deepEqual(
    report.cases.map(({ passed }) => passed),
    [true, false],
  );
});

test('runs as other users, with other agents and with another model', async () => {
  const cases = [
    { as: 'owner@globex.test', say: 'list my servers', shows: ['Globex CRM'], hides: ['Helpdesk'] },
    { agent: 'agt_support', say: 'does it work with Ollama', cites: 'Ollama' },
  ];
  const run = await evaluate(cases, ['--model', 'planner'], { MCPSTACK_EVAL_PASSWORD: demoPassword });
  assert.deepEqual([run.reasons, run.report.inputTokens], [['passed', 'passed'], 0]);

  assert.match((await evaluate(cases)).stderr, /set MCPSTACK_EVAL_PASSWORD/);
  assert.match(
    (await evaluate([{ say: 'Hi' }], ['--model', 'openai:other'])).stderr,
    /offers planner, openai:scripted/,
  );
  assert.equal((await evaluate([{ say: 'Hi' }], ['--agent', 'agt_none'])).status, 6);
  assert.match((await evaluate([{ say: 'Hi' }], [], { MCPSTACK_TOKEN: '' })).stderr, /mcpstack login/);
});

test('a bad file is refused before any case runs, naming the line', async () => {
  model.play();
  const mistakes = [
    ['{"say":"Hi","show":["x"]}', /Line 3: .*show/],
    ['{"route":"/"}', /Line 3: .*say/],
    ['{"say":" "}', /Line 3: "say" has no text/],
    ['{"say":"Hi",', /Line 3: Each line must be one whole JSON object/],
    ['{"say":"Hi","shows":["a"],"shows":["b"]}', /Line 3: It has "shows" twice/],
    ['{"say":"Hi","hides":["("]}', /Line 3: "\(" is not a usable regular expression/],
    ['{"say":"Hi","hides":["(?<=a)b"]}', /Line 3: .*Lookbehind/],
    ['{"say":"Hi","with":["^(?!.*a)"]}', /Line 3: .*Lookahead is not supported.*"without"/],
    ['{"say":"Hi","shows":["a(?=b)"]}', /Line 3: .*Lookahead/],
    [String.raw`{"say":"Hi","shows":["(a)\\1"]}`, /Line 3: .*Backreferences/],
    [String.raw`{"say":"Hi","shows":["\\u20AC"]}`, /Line 3: .*\\u escapes are not supported/],
    ['{"say":"Hi","shows":["a{1001}"]}', /Line 3: .*at most 1000/],
    ['{"say":"Use {spec}"}', /Line 3: .*--spec/],
  ];
  for (const [line, message] of mistakes) {
    const { status, stderr } = await evaluateText(`\uFEFF{"say":"Hi"}\r\n\r\n${line}\r\n`);
    assert.match(stderr, message);
    assert.equal(status, 2);
  }
  assert.match((await evaluateText('\n')).stderr, /has no cases/);
  assert.equal(model.requests.length, 0);
});
