import { useQuery } from '../api/cache.ts';
import { queries } from '../api/queries.ts';

/**
 * Returns the origin at which other sites and upstreams reach the server, which may not be where the dashboard is.
 */
export const usePublicOrigin = (): string => useQuery(queries.instance()).data?.publicUrl ?? location.origin;
