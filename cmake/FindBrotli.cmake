include(PlainLibrary)
mcpstack_find_library(Brotli brotli/decode.h brotlidec)

# httplib refers to the encoder too.
find_library(Brotli_ENCODER_LIBRARY brotlienc REQUIRED)
set_target_properties(Brotli::Brotli PROPERTIES INTERFACE_LINK_LIBRARIES "${Brotli_ENCODER_LIBRARY}")
