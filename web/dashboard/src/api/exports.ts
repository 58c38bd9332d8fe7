import type { Filters } from '../router.ts';
import { client } from './client.ts';
import type { UsageRows } from './queries.ts';

export const csvExports = {
  auditEvents: (query: Pick<Filters, 'range'>) =>
    client.GET('/api/v1/audit-events/export', { params: { query }, parseAs: 'blob' }),
  logs: (query: Omit<Filters, 'tool'> & { gatewayId?: string }) =>
    client.GET('/api/v1/logs/export', { params: { query }, parseAs: 'blob' }),
  traffic: (query: Pick<Filters, 'range'>) =>
    client.GET('/api/v1/dashboard/analytics/export', { params: { query }, parseAs: 'blob' }),
  usage: (query: UsageRows) => client.GET('/api/v1/usage/export', { params: { query }, parseAs: 'blob' }),
};

export type CsvRequest = ReturnType<(typeof csvExports)[keyof typeof csvExports]>;
