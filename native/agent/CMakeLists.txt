mcpstack_part(agent LINKS gateway models USES dashboard)
