mcpstack_part(models LINKS tools USES net agui)
