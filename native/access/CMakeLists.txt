mcpstack_part(access LINKS store USES net)
