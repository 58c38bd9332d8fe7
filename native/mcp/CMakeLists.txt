mcpstack_part(mcp LINKS net tools USES agui)
