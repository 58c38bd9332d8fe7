find_package(OpenSSL REQUIRED)
# httplib's CMake package would switch on compression, which would hold back the events of a stream.
find_path(HTTPLIB_INCLUDE_DIR httplib.h REQUIRED)
mcpstack_part(http LINKS net USES OpenSSL::SSL Threads::Threads)
target_include_directories(http SYSTEM PRIVATE "${HTTPLIB_INCLUDE_DIR}")
# The linker then drops httplib's client, whose thread-local variables every thread would pay for.
target_link_options(http INTERFACE LINKER:--gc-sections)
