# Leaves mcpstack.mjs and mcpstack.wasm in build/wasm/dist.
add_executable(runtime bindings.cpp)
target_link_libraries(runtime PRIVATE session embind)
set_target_properties(runtime PROPERTIES
  OUTPUT_NAME mcpstack
  SUFFIX .mjs
  RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/dist")

target_link_options(runtime PRIVATE
  --no-entry
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
  # Node, which runs the tests, passes the module's bytes in.
  -sINCOMING_MODULE_JS_API=wasmBinary
  # A strict Content Security Policy forbids eval.
  -sDYNAMIC_EXECUTION=0
  -sFILESYSTEM=0
  -sTEXTDECODER=2 -sMALLOC=emmalloc
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB
  # Copying and validating JSON recurse as deep as the parser allows.
  -sSTACK_SIZE=512KB)

configure_file(mcpstack.d.mts "${PROJECT_BINARY_DIR}/dist/mcpstack.d.mts" COPYONLY)
