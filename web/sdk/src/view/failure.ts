import type { Failure } from '../types.ts';
import { type Child, h, part, type ViewHost } from './dom.ts';
import { icon } from './icons.ts';

const limits = ['quota_exceeded', 'rate_limited', 'permission_denied', 'incomplete'];

/** A limit is a warning; something broken is an error. */
export function failureNote({ code, title, message }: Failure, { t }: ViewHost, ...actions: Child[]): HTMLElement {
  const text = h(
    'div',
    'failure-text',
    h('strong', {}, t(title)),
    h('span', { dir: 'auto' }, t(message)),
    h('div', 'failure-actions', ...actions),
  );
  const tone = limits.includes(code) ? 'tone-warning' : 'tone-critical';
  return part(
    'failure',
    h('div', `failure ${tone}`, icon(code === 'permission_denied' ? 'shield' : 'alert'), text),
  );
}
