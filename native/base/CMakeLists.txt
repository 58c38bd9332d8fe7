find_package(Sodium REQUIRED)
find_package(spdlog REQUIRED)
mcpstack_part(base LINKS core USES Sodium::Sodium spdlog::spdlog Threads::Threads)
set_source_files_properties(version.cpp PROPERTIES
  COMPILE_DEFINITIONS MCPSTACK_VERSION="${PROJECT_VERSION}" SKIP_UNITY_BUILD_INCLUSION ON)
