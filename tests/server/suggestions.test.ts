import assert from 'node:assert/strict';
import { after, test } from 'node:test';
import { Conversation } from '../support/conversation.ts';
import { startDemo } from '../support/server.ts';
import { dashboardRuntime } from '../wasm/runtime.ts';

const demo = await startDemo();
after(() => demo.kill());
const owner = await demo.signIn();

const ids = { serverId: 'srv_helpdesk', agentId: 'agt_triage', gatewayId: 'gw_production', slug: 'helpdesk' };

test('the planner understands every suggested prompt on its page', async () => {
  for (const { pattern, prompts } of JSON.parse(dashboardRuntime.routeTable())) {
    const route = pattern.replace(/:(\w+)/, (_match, name) => ids[name]);
    for (const prompt of prompts) {
      const { text, calls, interrupts } = await new Conversation(demo.url, owner.token, { route }).say(prompt);
      const where = `${prompt} on ${route}: ${text}`;
      assert.equal(interrupts.length > 0, /^(Enable|Refresh)/.test(prompt), where);
      assert.equal(
        calls.some(({ name }) => name === 'navigateDashboard'),
        prompt.startsWith('Open'),
        where,
      );
      assert.doesNotMatch(text, /did not understand|do you mean|not been given/, where);
    }
  }
});
