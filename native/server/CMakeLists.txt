mcpstack_part(server LINKS agent http operations site USES dashboard oauth planner)
mcpstack_embed(server webFiles "${PROJECT_SOURCE_DIR}/build/web")
