#pragma once

#include "shared/core/json.h"

namespace mcpstack::operations {

// Returns the OpenAPI 3.1 document of the REST API.
Json describeRestApi();

}  // namespace mcpstack::operations
