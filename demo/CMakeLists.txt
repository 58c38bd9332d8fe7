mcpstack_part(demo LINKS cli)
mcpstack_embed(demo sampleFiles "${CMAKE_CURRENT_SOURCE_DIR}/samples/files")
mcpstack_program(mcpstack-demo demo)
