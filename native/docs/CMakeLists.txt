find_package(CmarkGfm REQUIRED)
find_package(SQLite3 REQUIRED)
mcpstack_part(docs LINKS tools CmarkGfm::CmarkGfm USES net openapi SQLite3::SQLite3)
mcpstack_embed(docs docFiles "${PROJECT_SOURCE_DIR}/docs")
