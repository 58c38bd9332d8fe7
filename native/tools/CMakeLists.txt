mcpstack_part(tools LINKS base)
