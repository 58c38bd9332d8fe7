#pragma once

#include "native/net/http_client.h"

namespace mcpstack::openapi {

// Turns a body of text into UTF-8, if its Content-Type or XML declaration names another character set.
Attempt<> decodeBody(net::Response& response);

}  // namespace mcpstack::openapi
