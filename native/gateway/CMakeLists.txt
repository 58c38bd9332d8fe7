mcpstack_part(gateway LINKS appauth docs mcp net USES openapi)
