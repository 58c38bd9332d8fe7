include(PlainLibrary)
mcpstack_find_library(CmarkGfm cmark-gfm.h cmark-gfm)

# Tables are in a second library.
find_library(CmarkGfm_EXTENSIONS_LIBRARY cmark-gfm-extensions REQUIRED)
set_target_properties(CmarkGfm::CmarkGfm PROPERTIES INTERFACE_LINK_LIBRARIES "${CmarkGfm_EXTENSIONS_LIBRARY}")
