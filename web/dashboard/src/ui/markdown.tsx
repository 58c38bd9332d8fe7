import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** Draws an agent's answer with the chat's own renderer, which never runs HTML or loads images. */
export function Markdown({ text }: { text: string }): VNode {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    import('@mcpstack/sdk/markdown').then(
      ({ renderMarkdown }) => container.current?.replaceChildren(renderMarkdown(text)),
      () => container.current?.replaceChildren(text),
    );
  }, [text]);
  return <div ref={container} />;
}
