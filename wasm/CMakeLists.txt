# Many small functions compress better than a few large ones.
set(keep_functions_small --one-caller-inline-max-function-size=30)

# Builds a WASM module, and leaves NAME.mjs and NAME.wasm in build/wasm/dist.
function(mcpstack_module name)
  add_executable(${name}_module ${ARGN} unused_embind_types.cpp)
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
    -sBINARYEN_EXTRA_PASSES=${keep_functions_small}
    -sTEXTDECODER=2 -sMALLOC=emmalloc
    -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=2MB
    # Copying and validating JSON recurse as deep as the parser allows.
    -sSTACK_SIZE=512KB)

  # Emscripten's last steps undo some of the optimizer's work. A further run takes about 1 kB off the download.
  set(module "${PROJECT_BINARY_DIR}/dist/${name}.wasm")
  add_custom_command(TARGET ${name}_module POST_BUILD
    COMMAND wasm-opt "${module}" -o "${module}"
      --enable-bulk-memory --enable-nontrapping-float-to-int ${keep_functions_small}
      --traps-never-happen --low-memory-unused --zero-filled-memory --flatten --rereloop -Oz -Oz)

  configure_file(${name}.d.mts "${PROJECT_BINARY_DIR}/dist/${name}.d.mts" COPYONLY)
endfunction()

mcpstack_module(mcpstack bindings.cpp)
mcpstack_module(dashboard bindings.cpp dashboard_bindings.cpp)

# The TypeScript types of the records. The web build needs them before anything native exists, so their
# generator is an Emscripten program that Node runs.
add_executable(generate_types generate_types.cpp source_comments.cpp)
target_link_libraries(generate_types PRIVATE core)
set_target_properties(generate_types PROPERTIES SUFFIX .cjs)
target_link_options(generate_types PRIVATE -O1 -sENVIRONMENT=node -sNODERAWFS -sEXIT_RUNTIME -sMALLOC=emmalloc)

file(GLOB record_headers CONFIGURE_DEPENDS
  ../shared/agui/plan.h ../shared/dashboard/*.h ../shared/session/protocol/*.h)
set(types "${PROJECT_BINARY_DIR}/dist/records.d.ts")
add_custom_command(OUTPUT "${types}"
  COMMAND node $<TARGET_FILE:generate_types> ${record_headers} > "${types}"
  DEPENDS generate_types ${record_headers})
add_custom_target(record_types ALL DEPENDS "${types}")
