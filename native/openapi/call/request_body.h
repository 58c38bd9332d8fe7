#pragma once

#include "native/net/http_client.h"
#include "native/openapi/binding.h"
#include "shared/core/json.h"

namespace mcpstack::openapi {

// Gives the request its body and Content-Type, unless the body is optional and the arguments have none.
Result<> writeBody(net::Request& request, const Binding& binding, JsonView arguments);

}  // namespace mcpstack::openapi
