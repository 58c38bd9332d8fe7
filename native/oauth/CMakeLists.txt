mcpstack_part(oauth LINKS access USES net)
