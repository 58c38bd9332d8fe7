# A part is one folder and one static library. The presets compile it as one unit, which takes a third of
# the time, since its files share their templates. `LINKS` are the parts and packages that its
# headers expose; `USES` are those that only its sources need.
function(mcpstack_part name)
  cmake_parse_arguments(PARSE_ARGV 1 PART "" "" "LINKS;USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.cpp)
  list(FILTER sources EXCLUDE REGEX "/main\\.cpp$")
  add_library(${name} STATIC ${sources})
  target_link_libraries(${name} PUBLIC ${PART_LINKS} PRIVATE ${PART_USES})
  mcpstack_reuse_header(${name} precompiled)
endfunction()

set(MCPSTACK_BIN "${PROJECT_SOURCE_DIR}/build/bin" CACHE PATH "Where the programs go")

# An executable in MCPSTACK_BIN, made of the folder's main.cpp and one part.
function(mcpstack_program name part)
  add_executable(${name} main.cpp)
  target_link_libraries(${name} PRIVATE ${part})
  # RE2's package names dozens of Abseil libraries that it does not use, and each slows the start.
  target_link_options(${name} PRIVATE LINKER:--as-needed)
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${MCPSTACK_BIN}")
endfunction()

# Builds the precompiled header that other targets reuse.
function(mcpstack_precompile name)
  set(source "${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp")
  file(CONFIGURE OUTPUT "${source}" CONTENT "")
  add_library(${name} OBJECT "${source}")
  target_link_libraries(${name} PRIVATE json_headers)
  target_precompile_headers(${name} PRIVATE
    <algorithm> <chrono> <expected> <filesystem> <format> <functional> <map> <memory> <mutex> <optional>
    <ranges> <string> <thread> <unordered_map> <variant> <vector> <rapidjson/document.h> ${ARGN})
endfunction()

function(mcpstack_reuse_header target precompiled)
  if(TARGET ${precompiled} AND NOT CMAKE_DISABLE_PRECOMPILE_HEADERS)
    target_precompile_headers(${target} REUSE_FROM ${precompiled})
  endif()
endfunction()
