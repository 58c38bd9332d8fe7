find_package(CLI11 REQUIRED)
mcpstack_part(cli LINKS server USES CLI11::CLI11)
mcpstack_program(mcpstack cli)
# CLI11 runs once, and optimizing it would triple the time that this file takes to build.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)
