import type { VNode } from 'preact';
import { useEffect, useRef } from 'preact/hooks';

/** An agent's answer, drawn by the chat's own renderer, which never runs HTML or loads images. */
export function Markdown({ text }: { text: string }): VNode {
  const container = useRef<HTMLDivElement>(null);
  useEffect(() => {
    void import('../../../sdk/src/view/markdown.ts').then(({ Markdown }) => {
      const markdown = new Markdown({ options: {}, t: (text: string) => text, announce() {} } as never);
      markdown.update({ text });
      container.current?.replaceChildren(markdown.element);
    });
  }, [text]);
  return <div ref={container} />;
}
