// Writes build/web, which the server embeds: the dashboard, the site, the SDK, and compressed copies.
import { glob, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { brotliCompress, gzip } from 'node:zlib';
import { build, type InlineConfig, mergeConfig, type Plugin } from 'vite';

const web = import.meta.dirname;
const output = join(web, '../build/web');

/**
 * We use only marked's lexer. Its one file goes on to build an HTML renderer, in a way that no bundler can tell is
 * unused, so the file is cut off after the lexer.
 */
const markedLexerOnly: Plugin = {
  name: 'marked-lexer-only',
  transform(code, id) {
    if (!id.endsWith('/marked.esm.js')) return;
    const name = /(\w+) as Lexer\b/.exec(code)?.[1];
    const lexer = this.parse(code).body.find(({ start }) => code.startsWith(`var ${name}=class`, start));
    if (!lexer) this.error('This version of marked declares its Lexer in another way.');
    return `${code.slice(0, lexer.end)} export { ${name} as Lexer };`;
  },
};

const common: InlineConfig = {
  configFile: false,
  logLevel: 'warn',
  plugins: [markedLexerOnly],
  build: {
    // These are the first versions with light-dark() and popovers.
    target: ['chrome123', 'firefox125', 'safari17.5'],
    emptyOutDir: true,
    // The Content Security Policy allows data: URLs only for images.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
  },
};

// The script applies the chosen theme, so nothing should be painted before it has run.
const renderBlockingEntry: Plugin = {
  name: 'render-blocking-entry',
  transformIndexHtml: (html) => html.replace('<script ', '<script blocking="render" '),
};

const dashboard: InlineConfig = {
  root: join(web, 'dashboard'),
  plugins: [renderBlockingEntry],
  oxc: { jsx: { runtime: 'automatic', importSource: 'preact' } },
  build: { outDir: output, modulePreload: { polyfill: false } },
};

// The site is templates, which the server fills in. It shares the dashboard's folder, and so its font.
const site: InlineConfig = {
  root: join(web, 'site'),
  plugins: [renderBlockingEntry],
  build: {
    outDir: output,
    emptyOutDir: false,
    modulePreload: { polyfill: false },
    rolldownOptions: { input: join(web, 'site/layout.html') },
  },
};

// The SDK's files find each other by relative URLs, because a host page is on another origin.
const sdk: InlineConfig = {
  root: join(web, 'sdk'),
  base: './',
  build: {
    outDir: join(output, 'sdk'),
    assetsDir: '',
    modulePreload: false,
    rolldownOptions: {
      input: join(web, 'sdk/src/widget.ts'),
      preserveEntrySignatures: 'allow-extension',
    },
  },
};

// This builds the one file that a page names. It is no module, so that a script tag works with or without
// type="module".
async function sdkScript(): Promise<InlineConfig> {
  const [widget] = await Array.fromAsync(glob('widget-*.js', { cwd: join(output, 'sdk') }));
  return {
    root: join(web, 'sdk'),
    define: { WIDGET_FILE: JSON.stringify(`./${widget}`) },
    build: {
      outDir: join(output, 'sdk'),
      emptyOutDir: false,
      lib: { entry: 'src/script.ts', formats: ['iife'], name: 'mcpstack', fileName: () => 'mcpstack.js' },
    },
  };
}

async function compress(file: string): Promise<void> {
  const bytes = await readFile(file);
  await Promise.all([
    writeFile(`${file}.br`, await promisify(brotliCompress)(bytes)),
    writeFile(`${file}.gz`, await promisify(gzip)(bytes, { level: 9 })),
  ]);
}

await build(mergeConfig(common, dashboard));
await build(mergeConfig(common, site));
await build(mergeConfig(common, sdk));
await build(mergeConfig(common, await sdkScript()));
const compressible = await Array.fromAsync(glob('**/*.{html,js,css,svg,wasm}', { cwd: output }));
await Promise.all(compressible.map((file) => compress(join(output, file))));
