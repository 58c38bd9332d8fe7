mcpstack_part(site LINKS docs http)
