// The packaged file starts with 'use client', which pack.ts adds.
export type { ChatSnapshot } from './chat.ts';
export { McpStackChat, type McpStackChatProps, type ReactFrontendTool, type RenderCall } from './react-chat.ts';
export { type McpStackChatState, useMcpStackChat } from './react-hook.ts';
export type * from './types.ts';
