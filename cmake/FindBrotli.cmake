include(PlainLibrary)
mcpstack_find_library(Brotli brotli/decode.h brotlidec)
