include(PlainLibrary)
mcpstack_find_library(Yaml yaml.h yaml)
