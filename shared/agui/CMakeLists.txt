mcpstack_part(agui LINKS core)
