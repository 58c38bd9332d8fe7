#include "native/server/admission/cors.h"

namespace mcpstack::server {

http::Response preflightResponse() {
  // The wildcard lets an app's tracing headers through. It does not cover Authorization.
  return {
      .status = 204,
      .headers = {{"Access-Control-Allow-Methods", "GET, POST, PATCH, DELETE"},
                  {"Access-Control-Allow-Headers", "Authorization, Content-Type, X-MCPStack-App-Token, *"},
                  {"Access-Control-Max-Age", "7200"}}};
}

void allowAnyOrigin(http::Response& response) {
  response.headers.emplace_back("Access-Control-Allow-Origin", "*");
  response.headers.emplace_back("Access-Control-Expose-Headers", "Retry-After, X-Request-Id");
}

}  // namespace mcpstack::server
