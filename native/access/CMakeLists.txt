mcpstack_part(access LINKS store)
