/** Parses CSV into rows that are keyed by the names in its header line. */
export function readCsv(text: string): Record<string, string>[] {
  const lines: string[][] = [[]];
  for (const [, quoted, plain, ending] of text.matchAll(/(?:"((?:[^"]|"")*)"|([^",\r]*))(,|\r\n)/g)) {
    lines.at(-1).push(quoted?.replaceAll('""', '"') ?? plain);
    if (ending !== ',') lines.push([]);
  }
  const [heading, ...rows] = lines.slice(0, -1);
  return rows.map((cells) => Object.fromEntries(cells.map((cell, index) => [heading[index], cell])));
}
