mcpstack_part(dashboard LINKS core)
