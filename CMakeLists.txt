cmake_minimum_required(VERSION 3.28)
project(mcpstack VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

# Designated initializers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)
if(EMSCRIPTEN)
  # For a smaller download. Every browser that the SDK supports has these instructions.
  add_compile_options(-fno-rtti -mbulk-memory -mnontrapping-fptoint)
  add_compile_definitions(EMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
endif()

include(Parts)

add_subdirectory(shared)
if(EMSCRIPTEN)
  add_subdirectory(wasm)
else()
  add_subdirectory(native)
  add_subdirectory(demo)
  enable_testing()
  add_subdirectory(tests EXCLUDE_FROM_ALL)
endif()
