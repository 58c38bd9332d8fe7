// Reads are cached by key. A page shows what is cached at once, and swaps in fresh data as it arrives.
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { Store, useStore } from '../store.ts';
import { ApiError } from './client.ts';

export interface Query<Data> {
  key: string;
  load(): Promise<Data>;
}

/** A state has both data and an error when a reload failed and the earlier data still stands. */
export interface QueryState<Data> {
  data?: Data;
  error?: unknown;
}

const maxEntries = 100;
/** Components that mount together share one request. */
const freshForMs = 1000;
const defaultIntervalMs = 30_000;
export const liveIntervalMs = 3000;

class Entry<Data> extends Store<QueryState<Data>> {
  readonly #query: Query<Data>;
  #latest?: Promise<QueryState<Data>>;
  #loadedAt = Number.NEGATIVE_INFINITY;

  constructor(query: Query<Data>) {
    super({});
    this.#query = query;
  }

  /** An answer that a later request has overtaken is dropped, since it may predate a write. */
  async reload(): Promise<void> {
    const request = this.#query.load().then(
      (data) => ({ data }),
      (error: unknown) => ({ data: isGone(error) ? undefined : this.value.data, error }),
    );
    this.#latest = request;
    const state = await request;
    if (this.#latest !== request) return;
    this.#latest = undefined;
    this.#loadedAt = performance.now();
    this.value = state;
  }

  reloadIfStale(): void {
    if (!this.#latest && performance.now() - this.#loadedAt > freshForMs) void this.reload();
  }
}

const entries = new Map<string, Entry<unknown>>();

const isGone = (error: unknown): boolean => error instanceof ApiError && [403, 404].includes(error.status);

function dropUnused(): void {
  for (const [key, entry] of entries) {
    if (!entry.isFollowed) entries.delete(key);
  }
}

function entryOf<Data>(query: Query<Data>): Entry<Data> {
  if (!entries.has(query.key)) entries.set(query.key, new Entry<unknown>(query));
  return entries.get(query.key) as Entry<Data>;
}

export const preload = (query: Query<unknown>): void => entryOf(query).reloadIfStale();

export const reload = (query: Query<unknown>): Promise<void> => entryOf(query).reload();

/** Reloads all data on screen, and forgets the rest. */
export async function revalidate(): Promise<void> {
  dropUnused();
  await Promise.all([...entries.values()].map((entry) => entry.reload()));
}

/** While a changed query loads, the data of the one before stays on screen. */
export function useQuery<Data>(query: Query<Data>, intervalMs = defaultIntervalMs): QueryState<Data> {
  const entry = entryOf(query);
  const state = useStore(entry);
  const shown = useRef(state);
  if (state.data || state.error) shown.current = state;

  useLayoutEffect(() => entry.reloadIfStale(), [entry]);
  useEffect(() => {
    if (entries.size > maxEntries) dropUnused();
    const poll = (): void => {
      if (!document.hidden) entry.reloadIfStale();
    };
    const timer = setInterval(poll, intervalMs);
    document.addEventListener('visibilitychange', poll);
    return () => {
      clearInterval(timer);
      document.removeEventListener('visibilitychange', poll);
    };
  }, [entry, intervalMs]);

  return shown.current;
}
