// Importing this module in a page defines <mcpstack-chat>. On a server it does nothing.
import { defineChatElement } from './element.ts';
import type { McpStackChatElement } from './types.ts';

export type * from './types.ts';

declare global {
  interface HTMLElementTagNameMap {
    'mcpstack-chat': McpStackChatElement;
  }
}

defineChatElement(() => import('./widget.ts'));
