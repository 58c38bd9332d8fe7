/** With this agent, the element is the docs widget. */
export const supportAgentId = 'agt_support';
