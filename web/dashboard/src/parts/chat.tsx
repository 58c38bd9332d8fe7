import type { ChatOptions } from '@mcpstack/sdk';
import type { VNode } from 'preact';
import { organizationHeaders } from '../api/organization.ts';

interface ChatFrameProps {
  label: string;
  options: ChatOptions;
  /** The theme maps the names of CSS properties to their values. */
  theme?: Record<string, string>;
}

/** Shows a live chat that runs as the signed-in member. */
export function ChatFrame({ label, options, theme }: ChatFrameProps): VNode {
  return (
    <section class="chat-frame" aria-label={label} data-themed={Boolean(theme)}>
      <mcpstack-chat {...options} mode="inline" headers={organizationHeaders()} style={theme} />
    </section>
  );
}
