// Tests the planner as the support agent, with docs that are not the product's.
import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startDemo } from '../support/server.ts';
import { teamDocs } from '../support/team-docs.ts';
import { Visitor } from '../support/visitor.ts';

const base = 'https://kilnwatch.test/handbook';
const contact = 'mailto:help@kilnwatch.test';
const demo = await startDemo({
  flags: ['--docs', teamDocs(), '--docs-url', `${base}/`, '--support-contact', contact],
});
after(() => demo.kill());
const ask = (question, page?) => new Visitor(demo.url, page).ask(question);

test('it searches, fetches, leads with the answer and cites the team’s own site', async () => {
  const { text, links, calls } = await ask('How far does the thermocuople go in?');
  assert.deepEqual(calls, ['searchMcpStackDocs', 'getMcpStackDoc']);
  assert.match(text, /^Push the thermocouple through the side port until it is 25 mm inside\./);
  assert.deepEqual(links, [`${base}/guides/setup#probe`]);
});

test('a quotation has the rows asked about, the code introduced, and every step', async () => {
  const rows = (await ask('how many times is a web hook retried')).text;
  assert.match(rows, /^\| What \| Limit \|\n\| --- \| --- \|\n\| Webhook retries \| 5 \|\n\nFrom /);
  assert.match(
    (await ask('readFiring')).text,
    /name:\n\n```python\nfiring = kilnwatch.readFiring\("studio"\)\n```/,
  );
  assert.match((await ask('where do I enter the offset')).text, /^1\. +Boil.*\n2\. +Dip.*\n3\. +Enter/);
});

test('without an answer it says so, cites nothing and offers the contact link', async () => {
  for (const question of ['Does the kiln work with Zigbee?', 'Who won the World Cup?', 'raku mode']) {
    const { text, links } = await ask(question, { route: '/handbook/reference/limits' });
    assert.match(text, /could not find an answer to that in the docs/, question);
    assert.deepEqual(links, [contact]);
  }
});

test('the visitor’s own account is for after sign-in, and how to do a thing is for the docs', async () => {
  for (const request of ['Reset my password', 'can you list my kilns?', 'what is my current plan']) {
    const { text, calls } = await ask(request);
    assert.match(text, /cannot see or change your account.*sign in/, request);
    assert.deepEqual(calls, []);
  }
  assert.match((await ask('How do I reset my password?')).text, /^A password is reset from the profile menu/);
});

test('it knows the open page, the selection and the question before', async () => {
  const route = '/handbook/guides/setup/?tab=1';
  assert.match((await ask('Summarize this page', { route })).text, /covers:\n\n- Mount the thermocouple\n/);
  assert.equal(
    (await ask('explain this', { route, selection: 'Dip the tip' })).links[0],
    `${base}/guides/setup#calibrate`,
  );
  assert.match((await ask('What is this?', { route: '/pricing' })).text, /^Kilnwatch records/);

  const visitor = new Visitor(demo.url);
  await visitor.ask('How do I read a firing in Python?');
  assert.equal((await visitor.ask('and in Ruby?')).links[0], `${base}/guides/setup#read-a-firing-in-ruby`);
  await visitor.ask('How do I install the library?');
  assert.equal((await visitor.ask('and in Ruby?')).links[0], `${base}/guides/setup#install-the-ruby-gem`);
});

test('small talk needs no search', async () => {
  const replies = [
    ['Hi there!', /^Hello/],
    ['thanks, that worked', /welcome/],
    ['are you a bot?', /automated assistant/],
    ['I want to talk to a human', /contact the team/],
  ];
  for (const [message, reply] of replies) {
    const { text, calls } = await ask(message);
    assert.match(text, reply);
    assert.deepEqual(calls, []);
  }
});

test('the operator still explains from the product’s docs, with a link that opens', async () => {
  const { token } = await demo.signIn();
  const { text } = await new Conversation(demo.url, token).say('What is a Gateway?');
  const [, link] = text.match(/\]\((\/docs\/_mcpstack\/[^)]+)\)/) ?? assert.fail(text);
  assert.match(await (await fetch(demo.url + link)).text(), /<article>.*Gateway/s);
});
