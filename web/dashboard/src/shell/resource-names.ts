import { useEffect } from 'preact/hooks';
import { Store } from '../store.ts';

/** The name of the resource on screen, by its id, for the operator's context chips. */
export const resourceNames = new Store<Record<string, string>>({});

export function useResourceName({ id, name }: { id: string; name: string }): void {
  useEffect(() => {
    resourceNames.value = { [id]: name };
  }, [id, name]);
}
