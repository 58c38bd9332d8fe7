mcpstack_part(http LINKS net)
