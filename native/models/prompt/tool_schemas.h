#pragma once

#include "native/tools/tool.h"

namespace mcpstack::models {

// Returns a tool name that every provider accepts and that no meta tool has. A name that had to be changed
// ends in a digest, so that two names never collide.
std::string providerName(std::string_view name);

// Returns the tool's input schema as a model sees it. `isTerse` is for our own tools: it drops the bounds
// that the server checks anyway, and the descriptions of ids and enums.
Json schemaForModel(const Tool& tool, bool isTerse);

// Returns the tool with a name and a schema that every provider accepts in a request's list of tools.
Tool portableTool(Tool tool, bool isTerse);

// Whether every provider accepts the names of the tool's arguments.
bool hasPortableArguments(const Tool& tool);

}  // namespace mcpstack::models
