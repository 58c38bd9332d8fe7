mcpstack_part(models LINKS tools store net agui USES dashboard)
