mcpstack_part(net LINKS base)
