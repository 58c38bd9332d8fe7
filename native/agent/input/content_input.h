#pragma once

#include "native/tools/content.h"
#include "shared/core/json.h"

namespace mcpstack::agent {

// Reads the content of an AG-UI message: a string, or a list of parts. A part that cannot be kept is an
// error.
Result<Content> readContent(JsonView content);

}  // namespace mcpstack::agent
