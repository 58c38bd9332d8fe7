mcpstack_part(planner LINKS models USES dashboard docs)
