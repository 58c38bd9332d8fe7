find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)
find_package(Brotli REQUIRED)

# httplib without its TLS code, which nothing here uses.
add_library(plain_httplib INTERFACE)
target_include_directories(plain_httplib SYSTEM INTERFACE
  $<TARGET_PROPERTY:httplib::httplib,INTERFACE_INCLUDE_DIRECTORIES>)
# The receive buffer is on the stack of each open stream's thread.
target_compile_definitions(plain_httplib INTERFACE
  CPPHTTPLIB_ZLIB_SUPPORT CPPHTTPLIB_BROTLI_SUPPORT CPPHTTPLIB_ZSTD_SUPPORT CPPHTTPLIB_RECV_BUFSIZ=4096UL)
# Including the header emits its server and client, whose thread-local variables would add 10 KiB to every
# thread of the program. The linker drops them.
target_link_options(plain_httplib INTERFACE LINKER:--gc-sections)
target_link_libraries(plain_httplib INTERFACE ZLIB::ZLIB Brotli::Brotli zstd::libzstd_shared Threads::Threads)

mcpstack_part(net LINKS base USES plain_httplib OpenSSL::SSL)
