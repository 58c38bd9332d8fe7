// Importing this module defines <mcpstack-chat>.
import { McpStackChatElement } from './element.ts';

export type * from './types.ts';
export { McpStackChatElement };

declare global {
  interface HTMLElementTagNameMap {
    'mcpstack-chat': McpStackChatElement;
  }
}

if (!customElements.get('mcpstack-chat')) customElements.define('mcpstack-chat', McpStackChatElement);
