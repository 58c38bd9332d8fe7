include(PlainLibrary)
mcpstack_find_library(Sodium sodium.h sodium)
