find_package(zstd REQUIRED)  # httplib links it without finding it
find_package(httplib REQUIRED)
include(Embed)

# Each part includes only parts above it in this list.
add_subdirectory(base)
add_subdirectory(net)
add_subdirectory(tools)
add_subdirectory(openapi)
add_subdirectory(mcp)
add_subdirectory(docs)
