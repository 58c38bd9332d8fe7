import type { VNode } from 'preact';
import { Store, useStore } from '../store.ts';
import { messageOf } from './feedback.tsx';
import { Icon } from './icon.tsx';

const shownForMs = { ok: 4000, danger: 10_000 };

const current = new Store<{ text: string; tone: keyof typeof shownForMs } | undefined>(undefined);
let timer: ReturnType<typeof setTimeout> | undefined;

export function toast(text: string, tone: keyof typeof shownForMs = 'ok'): void {
  current.value = { text, tone };
  clearTimeout(timer);
  timer = setTimeout(() => {
    current.value = undefined;
  }, shownForMs[tone]);
}

export const toastError = (error: unknown): void => toast(messageOf(error), 'danger');

export function Toasts(): VNode {
  const shown = useStore(current);
  return (
    <div class="toasts" role="status">
      {shown && (
        <p class="toast" data-tone={shown.tone}>
          <Icon name={shown.tone === 'ok' ? 'check' : 'warning'} />
          {shown.text}
        </p>
      )}
    </div>
  );
}
