// Has TypeScript check JSON against the vendors' published types, all in one compile.
import { join } from 'node:path';
import ts from 'typescript';

/** A thread's requests repeat their tools and messages, which need to be checked only once. */
function withoutRepeats(type: string, value: object, seen: Set<string>) {
  const isNew = (member: string, item: unknown) => {
    const key = JSON.stringify([type, member, item]);
    return !seen.has(key) && seen.add(key);
  };
  return Object.fromEntries(
    Object.entries(value).map(([member, items]) => [
      member,
      Array.isArray(items) ? items.filter((item) => isNew(member, item)) : items,
    ]),
  );
}

/**
 * Returns a message for each unknown member, missing member and wrong shape, with the index of its sample. A
 * sample's `type` is a name from published-types.ts.
 */
export function typeErrors(samples: { type: string; value: object }[]) {
  const seen = new Set<string>();
  // TypeScript looks for unknown members only in literals, so each sample is written out, on a line of its own.
  const lines = samples.map(
    ({ type, value }) => `(${JSON.stringify(withoutRepeats(type, value, seen))}) satisfies Published.${type};`,
  );
  const source = [...lines, "import type * as Published from './published-types.ts';"].join('\n');

  const options = {
    strict: true,
    noEmit: true,
    skipLibCheck: true,
    allowImportingTsExtensions: true,
    module: ts.ModuleKind.Preserve,
    target: ts.ScriptTarget.ESNext,
    types: [],
  };
  const path = join(import.meta.dirname, 'samples.ts');
  const host = ts.createCompilerHost(options);
  host.jsDocParsingMode = ts.JSDocParsingMode.ParseNone;
  host.readFile = (name) => (name === path ? source : ts.sys.readFile(name));
  const program = ts.createProgram([path], options, host);

  return ts.getPreEmitDiagnostics(program).map(({ file, start, messageText }) => {
    const message = ts.flattenDiagnosticMessageText(messageText, '\n');
    if (file?.fileName !== path) throw new Error(`The published types do not compile: ${message}`);
    const index = source.slice(0, start).split('\n').length - 1;
    return { index, message: `${message}\nAt: ${source.slice(start, start + 200)}` };
  });
}
