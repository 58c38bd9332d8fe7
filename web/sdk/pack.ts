// Builds the npm package and leaves its tarball in the folder given, by default build/packages.
// package.json here points at the sources, for the workspace. The package gets a manifest of its own.
import { execFileSync } from 'node:child_process';
import { copyFile, mkdir, mkdtemp, readFile, rm, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { dirname, join, relative, resolve } from 'node:path';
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

/** The module and its loader stay as Emscripten wrote them, in a form that a host's bundler finds and copies. */
const loaderAsImport: Plugin = {
  name: 'loader-as-import',
  enforce: 'pre',
  resolveId: (path) => (path.endsWith('/mcpstack.mjs') ? { id: '#wasm', external: true } : null),
};

/**
 * A production bundle gets the module as a file. Everyone else gets it inside a script: Node cannot fetch a file,
 * and before version 8, Vite's dev server moves a package's scripts away from its other files.
 */
async function buildModule(): Promise<void> {
  const built = join(root, 'build/wasm/dist');
  const bytes = await readFile(join(built, 'mcpstack.wasm'));
  await writeFile(join(dist, 'mcpstack.wasm'), bytes);
  await copyFile(join(built, 'mcpstack.mjs'), join(dist, 'wasm.js'));
  await writeFile(
    join(dist, 'wasm-inline.js'),
    `import create from './wasm.js';
const base64 = '${bytes.toString('base64')}';
export default () => create({ wasmBinary: Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0)) });
`,
  );
}

async function buildScripts(): Promise<void> {
  const external = [...Object.keys(workspace.dependencies), ...Object.keys(workspace.peerDependencies)];
  await build({
    configFile: false,
    logLevel: 'warn',
    root: import.meta.dirname,
    plugins: [loaderAsImport],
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
}

/** Writes the declarations that the entries reach, and adds the generated ones. */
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
    const records = `./${relative(dirname(output), join(dist, 'records.js'))}`;
    await writeFile(output, text.replace(relativeImport, '$1$2.js$1').replaceAll('#records', records));
  }
  await copyFile(join(root, 'build/wasm/dist/records.d.ts'), join(dist, 'records.d.ts'));
}

async function writeManifest(): Promise<void> {
  const { private: _private, ...shared } = workspace;
  const scripts = Object.entries(entries).map(([path, name]) => [
    path,
    { types: `./dist/${name}.d.ts`, default: `./dist/${name}.js` },
  ]);
  const exports = { ...Object.fromEntries(scripts), './mcpstack.wasm': './dist/mcpstack.wasm' };
  const imports = { '#wasm': { production: './dist/wasm.js', default: './dist/wasm-inline.js' } };
  const manifest = { ...shared, exports, imports, sideEffects: ['./dist/index.js'] };
  await writeFile(join(staging, 'package.json'), `${JSON.stringify(manifest, null, 2)}\n`);
  await copyFile(join(import.meta.dirname, 'README.md'), join(staging, 'README.md'));
  await writeFile(join(staging, 'THIRD-PARTY-NOTICES.txt'), formatNotices(wasmComponents()));
}

try {
  await buildScripts();
  await buildModule();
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
