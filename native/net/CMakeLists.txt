find_package(OpenSSL REQUIRED)
find_package(ZLIB REQUIRED)

# httplib without its TLS and zstd code, which nothing here uses. Its functions are inline, so every file
# that includes it must take its settings from this one target.
add_library(plain_httplib INTERFACE)
target_include_directories(plain_httplib SYSTEM INTERFACE
  $<TARGET_PROPERTY:httplib::httplib,INTERFACE_INCLUDE_DIRECTORIES>)
# The receive buffer is on the stack of each open stream's thread.
target_compile_definitions(plain_httplib INTERFACE CPPHTTPLIB_ZLIB_SUPPORT CPPHTTPLIB_RECV_BUFSIZ=4096UL)
target_link_libraries(plain_httplib INTERFACE ZLIB::ZLIB Threads::Threads)

mcpstack_part(net LINKS base USES plain_httplib OpenSSL::SSL)
