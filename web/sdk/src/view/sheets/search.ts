import { serviceAddress } from '../../service.ts';
import { link } from '../controls.ts';
import { type Child, h, type ViewHost } from '../dom.ts';
import { type Sheet, searchSheet, sheetNote } from './sheet.ts';

interface Hit {
  title: string;
  section?: string;
  url: string;
  excerpt: string;
}

async function find(text: string, host: ViewHost): Promise<Child[]> {
  if (!text) return [];
  const address = serviceAddress(host.options, `/docs/search.json?${new URLSearchParams({ q: text })}`);
  const response = await fetch(address, { credentials: 'omit' }).catch(() => undefined);
  if (!response?.ok) throw new Error('The search failed.');
  const { items }: { items: Hit[] } = await response.json();
  if (items.length === 0) return [sheetNote(host.t('Nothing was found.'))];
  return items.map(({ title, section, url, excerpt }) => {
    const name = section && section !== title ? `${title} › ${section}` : title;
    return h('li', {}, link(url, host, h('strong', {}, name), h('small', {}, excerpt)));
  });
}

/**
 * Offers the docs' own search, which needs no model and no budget. It starts from the draft, or a question that
 * failed.
 */
export function createSheet(host: ViewHost): Sheet {
  const { entries, draft, status } = host.chat.getSnapshot();
  const asked = entries.findLast((entry) => entry.kind === 'message' && entry.role === 'user');
  const unanswered = status.failure && asked?.kind === 'message' ? asked.text : '';
  return searchSheet(host.t('Search the docs'), (draft || unanswered).slice(0, 200), host, (text) =>
    find(text, host),
  );
}
