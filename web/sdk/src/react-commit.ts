import { useEffect, useLayoutEffect } from 'react';

/** Runs before the browser paints. React 18 warns about layout effects on a server, where neither kind runs. */
export const useCommit = typeof document === 'undefined' ? useEffect : useLayoutEffect;
