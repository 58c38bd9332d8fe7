// Writes build/helpdesk, which the demo embeds.
import { join } from 'node:path';
import { build } from 'vite';

await build({
  configFile: false,
  logLevel: 'warn',
  root: import.meta.dirname,
  build: {
    outDir: join(import.meta.dirname, '../../../build/helpdesk'),
    emptyOutDir: true,
    reportCompressedSize: false,
    // These are the first versions with light-dark().
    target: ['chrome123', 'firefox125', 'safari17.5'],
  },
});
