// The docs of a made-up product, as a team would keep them for Docusaurus.
import { mkdirSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { temporaryFolder } from './server.ts';

const files = {
  'intro.md': `---
slug: /
---
# Kilnwatch

Kilnwatch records the temperature of a pottery kiln.

Start with [the setup guide](02-guides/01-setup.mdx#probe), or [the limits](/reference/limits).

![A kiln](img/kiln.svg)
`,
  '02-guides/01-setup.mdx': `---
title: Setup
---
import Warning from '../_shared/warning.mdx';

## Mount the thermocouple {#probe}

Push the thermocouple through the side port until it is 25 mm inside.

<Warning />

## Read a firing in Python

Call \`readFiring\` with the kiln's name:

\`\`\`python
firing = kilnwatch.readFiring("studio")
\`\`\`

## Read a firing in Ruby

Use the gem.

## Install the Ruby gem

Add it to the Gemfile.

## Calibrate

1. Boil some water.
2. Dip the tip.
3. Enter the offset.
`,
  'reference/limits.md': `# Limits

| What | Limit |
|---|---|
| Highest temperature | 1,320 °C |
| Kilns for each account | 12 |
| Webhook retries | 5 |

A password is reset from the profile menu.
`,
  '_shared/warning.mdx': ':::danger\nUnplug the kiln first.\n:::\n',
  'roadmap.md': '---\ndraft: true\n---\n# Roadmap\n\nA raku mode is coming. ![](img/raku.svg)',
  'beta.md': '---\nunlisted: true\n---\n# Beta\n\nTesters get a crystalline schedule.',
  'img/kiln.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
  'img/raku.svg': '<svg xmlns="http://www.w3.org/2000/svg" width="8" height="8"/>',
};

export function writeFiles(folder, contents) {
  for (const [path, content] of Object.entries(contents)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** Writes the sample docs and any further files to a new folder, and returns its path. */
export const teamDocs = (more = {}) => writeFiles(temporaryFolder(), { ...files, ...more });
