find_package(GTest REQUIRED)

add_subdirectory(bench)

# Tests compile several times faster unoptimized, and the code under test stays optimized.
add_compile_options(-O0)
add_compile_definitions(TESTS_DIR="${CMAKE_CURRENT_SOURCE_DIR}")
mcpstack_precompile(precompiled_tests <gmock/gmock.h>)
target_link_libraries(precompiled_tests PRIVATE GTest::gmock)

add_custom_target(native_tests)

add_library(clock_set_back MODULE support/clock_set_back.cpp)
add_dependencies(native_tests clock_set_back)

# tests/shared/<part> and tests/native/<part> each become <part>_test. A folder that needs more than its
# own part names the others in links.txt.
file(GLOB folders CONFIGURE_DEPENDS LIST_DIRECTORIES true shared/* native/*)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS "${folder}/*.cpp")
  get_filename_component(part "${folder}" NAME)
  if(NOT sources)
    continue()
  endif()
  set(links "")
  if(EXISTS "${folder}/links.txt")
    file(STRINGS "${folder}/links.txt" links)
    set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${folder}/links.txt")
  endif()

  add_executable(${part}_test ${sources})
  target_link_libraries(${part}_test PRIVATE ${part} ${links} GTest::gmock_main)
  mcpstack_reuse_header(${part}_test precompiled_tests)
  add_test(NAME ${part} COMMAND ${part}_test --gtest_brief=1)
  add_dependencies(native_tests ${part}_test)
endforeach()

add_subdirectory(fuzz)
