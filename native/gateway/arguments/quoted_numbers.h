#pragma once

#include "shared/core/json.h"

namespace mcpstack::gateway {

// JavaScript cannot write a long number, so a client may give one as a string, as it may any value of the
// format int64. This turns such strings into numbers, wherever the schema wants a number and takes no string.
Json withNumbersUnquoted(JsonView schema, JsonView arguments);

}  // namespace mcpstack::gateway
