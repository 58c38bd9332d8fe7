find_package(RapidJSON REQUIRED)

# Only RapidJSON's own folder is exposed, since em++ must not see the native headers beside it.
set(isolated "${PROJECT_BINARY_DIR}/include")
file(MAKE_DIRECTORY "${isolated}")
file(CREATE_LINK "${RapidJSON_INCLUDE_DIR}/rapidjson" "${isolated}/rapidjson" SYMBOLIC)
add_library(json_headers INTERFACE)
target_include_directories(json_headers SYSTEM INTERFACE "${isolated}")
target_include_directories(json_headers INTERFACE "${PROJECT_SOURCE_DIR}")

if(NOT EMSCRIPTEN)
  mcpstack_precompile(precompiled)
endif()

add_subdirectory(core)
add_subdirectory(agui)
add_subdirectory(dashboard)
add_subdirectory(session)
