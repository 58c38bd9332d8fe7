find_package(OpenSSL REQUIRED)
find_package(jwt-cpp REQUIRED)
mcpstack_part(demo LINKS cli USES jwt-cpp::jwt-cpp)
# When optimizing, GCC finds a false alarm in the JSON library that jwt-cpp brings.
set_source_files_properties(helpdesk/tokens.cpp PROPERTIES COMPILE_OPTIONS -Wno-maybe-uninitialized)
mcpstack_embed(demo sampleFiles "${CMAKE_CURRENT_SOURCE_DIR}/samples/files")
mcpstack_embed(demo helpdeskFiles "${PROJECT_SOURCE_DIR}/build/helpdesk")
mcpstack_program(mcpstack-demo demo)
