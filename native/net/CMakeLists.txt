find_package(CURL REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(Brotli REQUIRED)
mcpstack_part(net LINKS base USES CURL::libcurl OpenSSL::SSL Brotli::Brotli)
