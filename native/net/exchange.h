#pragma once

#include "native/net/http_client.h"
#include "native/net/transfer.h"

namespace mcpstack::net {

// Sends one request and reads its response, within the request's limits. It follows no redirect.
Attempt<Response> sendRequest(const Target& target, const Request& request, const BodyReader& reader);

}  // namespace mcpstack::net
