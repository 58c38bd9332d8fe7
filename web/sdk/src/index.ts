// Importing this module defines <mcpstack-chat>.
export type * from './types.ts';
