mcpstack_part(session LINKS agui dashboard)
