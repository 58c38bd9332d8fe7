find_package(CLI11 REQUIRED)
find_package(re2 REQUIRED)
mcpstack_part(cli LINKS server USES session CLI11::CLI11 re2::re2)
mcpstack_program(mcpstack cli)
# CLI11 runs once, and is slow to optimize. Not -O0, since the linker gives the whole program this file's
# copies of std::string's functions.
set_source_files_properties(flags.cpp PROPERTIES COMPILE_OPTIONS -O1 SKIP_PRECOMPILE_HEADERS ON)
