find_package(Yaml REQUIRED)
# The C library's own iconv depends on which converters the host has installed.
set(Iconv_IS_BUILT_IN OFF)
find_package(Iconv REQUIRED)
mcpstack_part(openapi LINKS net tools USES Yaml::Yaml Iconv::Iconv)
