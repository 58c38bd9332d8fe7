import type { VNode } from 'preact';
import { Card } from '../ui/layout.tsx';

/** Shows the steps from an empty organization to its first agent, whose own page then takes over. */
export function FirstSteps(): VNode {
  return (
    <Card title="Put an agent in your app">
      <ol class="steps">
        <li>
          <a href="/mcp-servers/new">Add your API as a server</a>, which turns its operations into tools.
        </li>
        <li>On its Tools tab, enable the writes that the agent may propose. They start disabled.</li>
        <li>
          <a href="/agents">Create an agent</a> with that server. Its page has the code for your site.
        </li>
      </ol>
    </Card>
  );
}
