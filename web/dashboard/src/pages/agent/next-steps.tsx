import type { VNode } from 'preact';
import type { Agent } from '../../api/queries.ts';
import { agentPath } from '../../router.ts';
import { Card } from '../../ui/layout.tsx';

/** A chat in the playground counts as a conversation, so the list also stays until a site is allowed. */
export function NextSteps({ agent }: { agent: Agent }): VNode | null {
  const isInUse = agent.allowedOrigins.length > 0 && agent.conversations30d > 0;
  if (!agent.canEdit || agent.builtIn || isInUse) return null;
  const config = agentPath(agent.id, 'config');
  return (
    <Card title="Get it into your app">
      <ol class="steps">
        <li>
          <a href={config}>Choose its tools</a>, and confirm which of them only read.
        </li>
        <li>
          <a href={agentPath(agent.id, 'playground')}>Try it out</a> with your own permissions.
        </li>
        <li>
          <a href={config}>Set up app auth</a>. Without it, visitors can use only public reads.
        </li>
        <li>
          Allow your site's origin, and <a href={agentPath(agent.id, 'embed')}>copy the code</a>.
        </li>
      </ol>
    </Card>
  );
}
