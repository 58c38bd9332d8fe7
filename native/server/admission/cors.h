#pragma once

#include "native/http/server.h"

// Pages of any origin may send requests to an agent and read the answers, so that a page which the Doorman
// refuses can read why. Browsers never combine that with cookies.
namespace mcpstack::server {

http::Response preflightResponse();
void allowAnyOrigin(http::Response& response);

}  // namespace mcpstack::server
