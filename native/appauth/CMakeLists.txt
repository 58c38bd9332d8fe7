find_package(OpenSSL REQUIRED)
find_package(jwt-cpp REQUIRED)
mcpstack_part(appauth LINKS access net USES jwt-cpp::jwt-cpp OpenSSL::Crypto)
