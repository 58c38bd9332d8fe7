mcpstack_part(operations LINKS gateway USES models openapi)
