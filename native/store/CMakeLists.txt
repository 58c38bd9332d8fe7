find_package(SQLite3 REQUIRED)
mcpstack_part(store LINKS tools USES SQLite3::SQLite3)
mcpstack_embed(store migrationFiles "${CMAKE_CURRENT_SOURCE_DIR}/schema/migrations")
