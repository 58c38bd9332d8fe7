# Leaves NAME.mjs and NAME.wasm in build/wasm/dist.
function(mcpstack_module name)
  add_executable(${name}_module ${ARGN})
  target_link_libraries(${name}_module PRIVATE session embind)
  set_target_properties(${name}_module PROPERTIES
    OUTPUT_NAME ${name}
    SUFFIX .mjs
    RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/dist")

  target_link_options(${name}_module PRIVATE
    --no-entry
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web
    # Node passes the module's bytes in.
    -sINCOMING_MODULE_JS_API=wasmBinary
    # A strict Content Security Policy forbids eval.
    -sDYNAMIC_EXECUTION=0
    # These leave out code that the module has no use for.
    -sFILESYSTEM=0 -sWASM_BIGINT -sPOLYFILL=0
    -sBINARYEN_EXTRA_PASSES=--converge
    -sTEXTDECODER=2 -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB
    # Copying and validating JSON recurse as deep as the parser allows.
    -sSTACK_SIZE=512KB)

  configure_file(${name}.d.mts "${PROJECT_BINARY_DIR}/dist/${name}.d.mts" COPYONLY)
endfunction()

mcpstack_module(mcpstack bindings.cpp)
mcpstack_module(dashboard bindings.cpp dashboard_bindings.cpp)
