// Builds the npm package and leaves its tarball in the folder given, by default build/packages.
// package.json here points at the sources, for the workspace. The package gets a manifest of its own.
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, resolve } from 'node:path';
import ts from 'typescript';
import { build, type Plugin } from 'vite';
import { formatNotices, wasmComponents } from '../../packaging/notices.ts';
import workspace from './package.json' with { type: 'json' };

const root = join(import.meta.dirname, '../..');
const sources = join(import.meta.dirname, 'src');
const destination = resolve(process.argv[2] ?? join(root, 'build/packages'));
const staging = await mkdtemp(join(tmpdir(), 'mcpstack-sdk-'));
const dist = join(staging, 'dist');
const entries = { '.': 'index', './react': 'react', './core': 'core' };
const entryFiles = Object.values(entries).map((name) => join(sources, `${name}.ts`));

/** Vite would inline the module as text. A host's bundler finds a file by this form of URL, and copies it. */
const wasmAsFile: Plugin = {
  name: 'wasm-as-file',
  enforce: 'pre',
  transform: (code) => code.replace('new URL("mcpstack.wasm",import.meta.url)', 'WASM_FILE_URL'),
  renderChunk: (code) => code.replace('WASM_FILE_URL', 'new URL("./mcpstack.wasm", import.meta.url)'),
};

async function buildScripts(): Promise<void> {
  const external = [...Object.keys(workspace.dependencies), ...Object.keys(workspace.peerDependencies)];
  await build({
    configFile: false,
    logLevel: 'warn',
    root: import.meta.dirname,
    plugins: [wasmAsFile],
    build: {
      outDir: dist,
      emptyOutDir: true,
      target: 'es2022',
      cssTarget: ['chrome123', 'firefox125', 'safari17.5'],
      minify: false,
      cssMinify: true,
      lib: { entry: entryFiles, formats: ['es'] },
      rolldownOptions: {
        external,
        experimental: { attachDebugInfo: 'none' },
        output: { banner: ({ fileName }) => (fileName === 'react.js' ? "'use client';" : '') },
      },
    },
  });
  await copyFile(join(root, 'build/wasm/dist/mcpstack.wasm'), join(dist, 'mcpstack.wasm'));
}

/** Writes the declarations that the entries reach. */
async function buildTypes(): Promise<void> {
  const { config } = ts.readConfigFile(join(root, 'tsconfig.json'), ts.sys.readFile);
  const { options } = ts.parseJsonConfigFileContent(config, ts.sys, root);
  const program = ts.createProgram(entryFiles, {
    ...options,
    noEmit: false,
    declaration: true,
    emitDeclarationOnly: true,
  });
  const relativeImport = /(['"])(\.\.?\/[^'"]+?)(\.ts)?\1/g;
  const reached = new Set(entryFiles);
  for (const file of reached) {
    if (!file.startsWith(sources)) throw new Error(`The package's types reach outside it, to ${file}.`);
    let text = '';
    program.emit(program.getSourceFile(file), (_name, emitted) => {
      text = emitted;
    });
    for (const [, , path] of text.matchAll(relativeImport)) reached.add(join(dirname(file), `${path}.ts`));
    const output = file.replace(sources, dist).replace(/\.ts$/, '.d.ts');
    await mkdir(dirname(output), { recursive: true });
    await writeFile(output, text.replace(relativeImport, '$1$2.js$1'));
  }
}

async function writeManifest(): Promise<void> {
  const { private: _private, ...shared } = workspace;
  const scripts = Object.entries(entries).map(([path, name]) => [
    path,
    { types: `./dist/${name}.d.ts`, default: `./dist/${name}.js` },
  ]);
  const exports = { ...Object.fromEntries(scripts), './mcpstack.wasm': './dist/mcpstack.wasm' };
  const manifest = { ...shared, exports, sideEffects: ['./dist/index.js'] };
  await writeFile(join(staging, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await copyFile(join(import.meta.dirname, 'README.md'), join(staging, 'README.md'));
  await writeFile(join(staging, 'THIRD-PARTY-NOTICES.txt'), formatNotices(wasmComponents()));
}

try {
  await buildScripts();
  await buildTypes();
  await writeManifest();
  await mkdir(destination, { recursive: true });
  const name = execFileSync('npm', ['pack', '--silent', '--pack-destination', destination], {
    cwd: staging,
    encoding: 'utf8',
  });
  console.log(join(destination, name.trim()));
} finally {
  await rm(staging, { recursive: true });
}
