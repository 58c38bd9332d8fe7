import type { Failure } from '../types.ts';
import { type Child, h, part, type ViewHost } from './dom.ts';
import { icon } from './icons.ts';

export function failureNote(
  { code, title, message, tone }: Failure,
  { t }: ViewHost,
  ...actions: Child[]
): HTMLElement {
  const text = h(
    'div',
    'failure-text',
    h('strong', {}, t(title)),
    h('span', { dir: 'auto' }, t(message)),
    h('div', 'failure-actions', ...actions),
  );
  const glyph = code === 'permission_denied' ? 'shield' : 'alert';
  return part('failure', h('div', `failure tone-${tone}`, icon(glyph), text));
}
