import { useState } from 'preact/hooks';

interface Action {
  busy: boolean;
  error?: unknown;
  /** Does nothing while an earlier run is in progress. */
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Tracks something that the user has set off: whether it is in progress, and why it failed. */
export function useAction(): Action {
  const [state, setState] = useState<Omit<Action, 'run'>>({ busy: false });

  async function run(work: () => Promise<unknown>): Promise<void> {
    if (state.busy) return;
    setState({ busy: true });
    try {
      await work();
      setState({ busy: false });
    } catch (error) {
      setState({ busy: false, error });
    }
  }

  return { ...state, run };
}
