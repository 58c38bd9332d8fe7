mcpstack_part(operations LINKS gateway USES openapi)
