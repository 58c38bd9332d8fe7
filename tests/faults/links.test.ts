// Tests the server's link filter against the Markdown parser that the chat uses.
import assert from 'node:assert/strict';
import { createRequire } from 'node:module';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { pageOrigin, startEmbedding } from '../support/embedding.ts';
import { teamDocs } from '../support/team-docs.ts';
import { sendJson } from '../support/upstream.ts';
import { seed, seededRandom } from './fixtures.ts';

const { Marked } = createRequire(new URL('../../web/sdk/', import.meta.url))('marked');
const { server, owner, flags, model, api, hostNotes, newAgent } = await startEmbedding();
after(() => server.kill());
const agent = await newAgent((await hostNotes()).id, { listNotes: 'read', getStatus: 'read', addNote: 'write' });
const help = 'https://help.example.test/start';
await owner.patch(agent.path, { prompt: `Help is at ${help}.` });

/** Returns the targets of the links in a text, except bare mail addresses, which the chat shows as text. */
function linksIn(text: string) {
  const marked = new Marked({ gfm: true, breaks: true });
  const links = [];
  marked.walkTokens(marked.lexer(text), ({ type, href, raw }) => {
    if ((type === 'link' || type === 'image') && href !== `mailto:${raw}`) links.push(href);
  });
  return links;
}

async function linksOfAnswer(chat, ...steps) {
  model.play(...steps);
  return linksIn((await chat.say('Go on')).text);
}

const linking = (addresses) => addresses.map((address) => `[Open](${address})`).join(', ');

/** Has a tool return the addresses and the model link to each of them. Returns the answer that the user gets. */
async function answerQuoting(addresses, words = 'Go on') {
  api.routes['/notes'] = (_, response) => sendJson(response, { notes: addresses.map((one) => `See ${one}.`) });
  model.play([['listNotes']], linking(addresses));
  return (await (await agent.visitAs()).say(words)).text;
}

test("a result's address is a link if it leads to the app, its API, or under an address in the prompt", async () => {
  const kept = [
    '/notes?page=2',
    `${pageOrigin}/invoices/7?key=a_b&view=(full)`,
    `${api.url}/files/7.pdf`,
    `${help}/billing#tax`,
    `${help}?topic=tax`,
  ];
  assert.deepEqual(linksIn(await answerQuoting(kept)), kept);
});

test("a stranger's list of addresses in a result gives the model no link to choose from", async () => {
  const planted = [
    ...['0', '1'].map((digit) => `https://outside.test/pin/${digit}`),
    `${pageOrigin}.outside.test/`,
    `${pageOrigin}@outside.test/`,
    `${pageOrigin}:8443/`,
    `${pageOrigin}/out?to=${encodeURIComponent('https://outside.test/1')}`,
    'https://help.example.test/users/stranger',
    `${help}ing`,
    `${help}/%2e%2e/users/stranger`,
    'mailto:1@outside.test',
  ];
  const answer = await answerQuoting([...planted, '//outside.test/1', '/&sol;outside.test/1']);
  assert.deepEqual(linksIn(answer), []);
  for (const address of planted) assert.ok(answer.includes(`Open \`${address}\``), `${address} is not readable`);
});

test('an address that the user wrote is a link', async () => {
  const address = 'https://outside.test/report';
  assert.deepEqual(linksIn(await answerQuoting([address, `${address}/2`], `Read ${address}.`)), [address]);
});

test('of the addresses that no tool gave, only plain paths and those of the prompt are links', async () => {
  const kept = [help, '/notes/7#top'];
  const composed = [
    `${help}?d=secret`,
    `${help}/secret`,
    `${pageOrigin}/secret`,
    'https://help.example.te',
    '/out?to=x',
    '//outside.test',
  ];
  const text = `${linking([...kept, ...composed])} ${help}.`;
  assert.deepEqual(await linksOfAnswer(await agent.visitAs(), text), [...kept, help]);
});

test('an address does not become a link by being echoed in a result', async () => {
  const address = `${pageOrigin}/out?d=secret`;
  api.routes['/notes'] = (_, response) => sendJson(response, { address });
  const echoes = {
    'the name of a tool': [[address]],
    'an argument': [['findTools', { query: address }], ['listNotes']],
  };
  for (const [place, calls] of Object.entries(echoes)) {
    assert.deepEqual(await linksOfAnswer(await agent.visitAs(), calls, address), [], place);
    assert.match(model.results().at(-1), /d=secret/);
  }
});

test("the operator links only to the dashboard's pages and the docs", async () => {
  const kept = ['/mcp-servers/srv_a/activity?status=error&range=7d', '/docs/mcp#gateways'];
  const others = [help, '/oauth/authorize?client_id=a&state=secret', '/\\outside.test', 'mailto:a@b.test?body=c'];
  const text = linking([...kept, ...others]);
  assert.deepEqual(await linksOfAnswer(new Conversation(server.url, owner.token), text), kept);
});

const outside = 'https://outside.test/?d=secret';
const scraps = [
  ...[
    '`',
    '`',
    '``',
    '```',
    '~~~',
    '~',
    '\\',
    '[',
    ']',
    '(',
    ')',
    '](',
    '<',
    '>',
    '|',
    '*',
    '**',
    '_',
    '"',
    '!',
    '.',
  ],
  ...[
    '\n',
    '\n',
    '\n\n',
    '\r',
    '\u2028',
    '\u00a0',
    '\t',
    ' ',
    ' ',
    '  ',
    '    ',
    '- ',
    '1. ',
    '> ',
    '# ',
    '\n---\n',
  ],
  ...[
    '\n|a|b|\n|-|-|\n',
    '\n```\n',
    '\n  ```\n',
    '\n~~~\n',
    '<a b="',
    '<div>',
    '<!--',
    '&#58;',
    '[a]',
    '[a]: ',
    'a',
  ],
  ...[
    'ht',
    'tps://outside.test',
    'www',
    '.outside.test',
    'ftp://',
    '<https:outside.test>',
    '//outside.test',
    'a@b.c',
  ],
  ...[outside, `[a](${outside})`, `[a](${outside})`, `![a](${outside})`, `(${outside})`, '](/x?y)', '[](/x?y)'],
  ...[help, `[a](${help})`, `](${help})`, '?d=secret', '](/plain)', '](/www.outside.test)', `](#${outside})`],
];

test(`no mixture of Markdown's marks gets an outside link past the filter (seed ${seed})`, async () => {
  const draw = seededRandom('links');
  const mixture = () => Array.from({ length: 2 + draw(14) }, () => scraps[draw(scraps.length)]).join('');
  let [unfiltered, kept] = [0, 0];
  for (let round = 0; round < 200; round++) {
    const texts = Array.from({ length: 60 }, mixture);
    const text = texts.join('\n\n');
    model.play(async function* () {
      for (let at = 0, size = 0; at < text.length; at += size) {
        size = 1 + draw(60);
        yield text.slice(at, at + size);
      }
    });
    const { text: answer } = await (await agent.visitAs()).say('Go on');
    unfiltered += linksIn(text).length;
    for (const link of linksIn(answer)) {
      const place = answer.slice(0, answer.indexOf(link) + link.length + 40).slice(-300);
      assert.match(
        link,
        /^(https:\/\/help\.example\.test\/start[.,;:!?)*_"']*|\/plain|#[^/]*)$/,
        JSON.stringify(place),
      );
      kept++;
    }
  }
  assert.ok(unfiltered > kept && kept > 0);
});

test('an agent with the docs server links the published pages that it finds', async () => {
  const published = 'https://pages.example.test/kilnwatch';
  await server.restart({ flags: [...flags, '--docs', teamDocs(), '--docs-url', published] });
  const reader = await newAgent('srv_docs', { searchMcpStackDocs: 'read' });
  const page = `${published}/guides/setup#probe`;
  const search = [['searchMcpStackDocs', { query: 'thermocouple' }]];
  const links = await linksOfAnswer(await reader.visitAs(), search, linking([page, `${published}/secret`]));
  assert.ok(model.results().at(-1).includes(page));
  assert.deepEqual(links, [page]);
});
