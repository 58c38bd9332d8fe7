mcpstack_part(gateway LINKS access docs mcp net USES openapi)
