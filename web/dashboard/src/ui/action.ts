import { createContext } from 'preact';
import { useContext, useState } from 'preact/hooks';

interface Action {
  busy: boolean;
  error?: unknown;
  /** Starts the work, unless an earlier run is still in progress. */
  run(work: () => Promise<unknown>): Promise<void>;
}

/** Ends an action that the user has backed out of, which is no failure. */
export class Declined extends Error {}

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
      setState({ busy: false, error: error instanceof Declined ? undefined : error });
    }
  }

  return { ...state, run };
}

type KeepOpen = (work: Promise<unknown>) => Promise<unknown>;

/** Keeps the dialogs around a component open until the work has settled. */
export const KeepOpenContext = createContext<KeepOpen>((work) => work);

/** Tracks an action that cannot be cancelled once it has begun, and keeps the dialogs around it open meanwhile. */
export function useSubmission(): Action {
  const action = useAction();
  const keepOpen = useContext(KeepOpenContext);
  return { ...action, run: (work) => action.run(() => keepOpen(work())) };
}
