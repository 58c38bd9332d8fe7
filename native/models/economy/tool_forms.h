#pragma once

#include "native/tools/tool.h"

namespace mcpstack::models {

// A name that every provider accepts. Other names end in a digest, so that no two become one.
std::string providerName(std::string_view name);

// The tool with a name and a schema that every provider accepts. With `isTerse`, which is for our own tools,
// the schema also loses the bounds that the server checks anyway, and the descriptions of ids and enums,
// which explain themselves.
Tool providerForm(Tool tool, bool isTerse);

}  // namespace mcpstack::models
