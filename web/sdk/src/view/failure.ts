import type { Failure } from '../protocol.ts';
import { type Child, h } from './dom.ts';
import { icon } from './icons.ts';

const limits = ['quota_exceeded', 'rate_limited', 'permission_denied', 'incomplete'];

/** A limit is a warning; something broken is an error. */
export function failureNote({ code, title, message }: Failure, action?: Child): HTMLElement {
  return h(
    'div',
    `failure ${limits.includes(code) ? 'tone-warning' : 'tone-critical'}`,
    icon(code === 'permission_denied' ? 'shield' : 'alert'),
    h('div', 'failure-text', h('strong', {}, title), h('span', {}, message)),
    action,
  );
}
