import type { ChatOptions } from '@mcpstack/sdk';
import type { VNode } from 'preact';

interface ChatFrameProps {
  label: string;
  options: ChatOptions;
  /** CSS properties by name. */
  theme?: Record<string, string>;
}

/** A live chat that runs as the signed-in member. */
export function ChatFrame({ label, options, theme }: ChatFrameProps): VNode {
  return (
    <section class="chat-frame" aria-label={label} data-themed={Boolean(theme)}>
      <mcpstack-chat {...options} mode="inline" style={theme} />
    </section>
  );
}
