import { useState, useSyncExternalStore } from 'react';
import { Chat, type ChatSnapshot, emptyView, isBusy } from './chat.ts';
import type { HeadlessOptions } from './driver.ts';
import { useCommit } from './react-commit.ts';

type Actions = Pick<
  Chat,
  | 'send'
  | 'decide'
  | 'stop'
  | 'retry'
  | 'setDraft'
  | 'undo'
  | 'loadMore'
  | 'rate'
  | 'openThread'
  | 'listThreads'
  | 'renameThread'
  | 'deleteThread'
>;

/** Holds what the chat shows, and what can be done with it. The functions never change. */
export interface McpStackChatState extends ChatSnapshot, Actions {
  busy: boolean;
}

const beforeMount: ChatSnapshot = { ...emptyView, entries: [], draft: '' };

/** Starts its chat at first use, which is never during a render, and closes it when React stops listening. */
function createStore(options: HeadlessOptions) {
  let latest = options;
  let started: Chat | undefined;
  let listeners = 0;
  const chat = (): Chat => {
    started ??= new Chat(() => latest);
    return started;
  };

  const actions: Actions = {
    send: (text) => chat().send(text),
    decide: (decision) => chat().decide(decision),
    stop: () => chat().stop(),
    retry: (choice) => chat().retry(choice),
    setDraft: (draft) => chat().setDraft(draft),
    undo: (callId) => chat().undo(callId),
    loadMore: (callId) => chat().loadMore(callId),
    rate: (messageId, rating) => chat().rate(messageId, rating),
    openThread: (threadId) => chat().openThread(threadId),
    listThreads: (query) => chat().listThreads(query),
    renameThread: (threadId, title) => chat().renameThread(threadId, title),
    deleteThread: (threadId) => chat().deleteThread(threadId),
  };

  function subscribe(listener: () => void): () => void {
    const unsubscribe = chat().subscribe(listener);
    listeners += 1;
    return () => {
      unsubscribe();
      listeners -= 1;
      // StrictMode subscribes again at once, and should find the same chat.
      queueMicrotask(() => {
        if (listeners > 0) return;
        started?.close();
        started = undefined;
      });
    };
  }

  function update(next: HeadlessOptions): void {
    latest = next;
    started?.update();
  }

  return { actions, subscribe, update, getSnapshot: () => started?.getSnapshot() ?? beforeMount };
}

/** Offers the headless core as a hook, for a chat interface of your own. Any option may change on any render. */
export function useMcpStackChat(options: HeadlessOptions): McpStackChatState {
  const [store] = useState(() => createStore(options));
  useCommit(() => store.update(options));
  const snapshot = useSyncExternalStore(store.subscribe, store.getSnapshot, () => beforeMount);
  return { ...snapshot, ...store.actions, busy: isBusy(snapshot.status) };
}
