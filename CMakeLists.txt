cmake_minimum_required(VERSION 3.28)
project(mcpstack VERSION 0.1.0 LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 23)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
list(APPEND CMAKE_MODULE_PATH "${PROJECT_SOURCE_DIR}/cmake")

# Designated initializers leave out the fields that keep their defaults.
add_compile_options(-Wall -Wextra -Werror -Wno-missing-field-initializers)

# Every page downloads the module. LLVM underrates what inlining adds to WebAssembly, even at -Oz.
if(EMSCRIPTEN)
  add_compile_options(-mbulk-memory -mnontrapping-fptoint -mllvm=-inline-threshold=-20)
  add_link_options(-mbulk-memory -mnontrapping-fptoint -Wl,-mllvm,-inline-threshold=-20)
endif()

# conda-forge's libstdc++ was configured for an old glibc. Without this, its timed waits use the system's
# clock, and one that is under way when the clock is set back an hour lasts an hour longer.
if(NOT EMSCRIPTEN)
  add_compile_definitions(_GLIBCXX_USE_PTHREAD_COND_CLOCKWAIT=1)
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
