import type { ChatSnapshot } from '../chat.ts';
import type { Status } from '../types.ts';
import { link } from './controls.ts';
import { button, type Child, h, type ViewHost } from './dom.ts';
import { failureNote } from './failure.ts';

const activities: Partial<Record<Status['phase'], string>> = {
  working: 'Working…',
  reconnecting: 'Reconnecting…',
  stopping: 'Stopping…',
  stopped: 'Stopped',
};

export function thinkingNote({ thinking }: Status): string | undefined {
  return thinking ? 'Thinking…' : undefined;
}

export function silenceNote({ waitingFor }: Status): string | undefined {
  return waitingFor && `Still waiting for the ${waitingFor}. You can keep waiting, or press Stop.`;
}

interface Remedies {
  retry(model?: 'planner'): void;
  search(): void;
}

/**
 * Draws what follows the transcript: what the chat is doing, why it failed and what can be done, and the queue.
 */
export function tailOf({ status, info }: ChatSnapshot, host: ViewHost, { retry, search }: Remedies): Child[] {
  const { t, isSupport } = host;
  const { phase, queued, failure } = status;
  const activity = thinkingNote(status) ?? activities[phase];
  const silence = silenceNote(status);
  const contact = info?.contactUrl && link(info.contactUrl, host, t('Contact us'));
  if (contact) contact.className = 'button';
  const note =
    failure &&
    failureNote(
      failure,
      host,
      failure.retry && button('button', () => retry(), t('Retry')),
      failure.offerPlanner && button('button', () => retry('planner'), t('Continue with the planner')),
      isSupport && button('button', search, t('Search the docs')),
      contact,
    );
  return [
    activity !== undefined && h('div', 'activity', t(activity)),
    silence && h('p', 'silence', t(silence)),
    note,
    ...queued.map(({ content }) => h('div', 'said is-queued', content, h('small', {}, t('Queued')))),
  ];
}
