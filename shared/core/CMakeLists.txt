mcpstack_part(core LINKS json_headers)
