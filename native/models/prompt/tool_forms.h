#pragma once

#include "native/tools/tool.h"

namespace mcpstack::models {

// A name that every provider accepts, and that none of the lookups has. Other names end in a digest, so that
// no two become one.
std::string providerName(std::string_view name);

// With `isTerse`, which is for our own tools, the schema loses the bounds that the server checks anyway, and
// the descriptions of ids and enums, which explain themselves.
Json schemaForModel(const Tool& tool, bool isTerse);

// The tool with a name and a schema that every provider accepts in a request's list of tools.
Tool providerForm(Tool tool, bool isTerse);

// Whether every provider accepts the names of its arguments.
bool hasPortableArguments(const Tool& tool);

}  // namespace mcpstack::models
