import { useLayoutEffect, useReducer } from 'preact/hooks';

/** Holds a value outside the component tree, which components can follow with `useStore`. */
export class Store<Value> {
  #value: Value;
  readonly #listeners = new Set<() => void>();

  constructor(value: Value) {
    this.#value = value;
  }

  get value(): Value {
    return this.#value;
  }

  set value(value: Value) {
    this.#value = value;
    for (const listener of this.#listeners) listener();
  }

  get isFollowed(): boolean {
    return this.#listeners.size > 0;
  }

  /** Calls `listener` after each change, and returns the function that unsubscribes. */
  subscribe(listener: () => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }
}

export function useStore<Value>(store: Store<Value>): Value {
  const [, rerender] = useReducer<number, void>((count) => count + 1, 0);
  useLayoutEffect(() => store.subscribe(rerender), [store]);
  return store.value;
}
