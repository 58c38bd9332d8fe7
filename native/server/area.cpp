#include "native/server/area.h"

#include "native/access/visitors.h"
#include "native/appauth/auth_gateway.h"
#include "native/operations/framework/rest.h"
#include "native/server/endpoints/oauth_endpoint.h"
#include "native/store/tables/servers.h"

namespace mcpstack::server {
namespace {

// What follows the API's prefix and a "/", in parts.
std::vector<std::string_view> apiSegments(std::string_view path) {
  path.remove_prefix(operations::apiPrefix.size());
  if (!path.starts_with('/')) return {};
  return split(path.substr(1), '/');
}

bool isForChat(std::string_view apiPath) {
  const auto segments = apiSegments(apiPath);
  if (segments.size() < 3 || segments[0] != "agents") return false;
  return segments[2] == "info" || segments[2] == "ag-ui" || segments[2] == "threads";
}

bool isPublic(const http::Request& request) {
  const std::string_view path = request.path;
  switch (areaOf(path)) {
    case Area::mcp:
      return mcpIdIn(path) != store::operationsServerId;
    case Area::chat:
      return true;
    case Area::oauth:
      return path != OAuthEndpoint::consentPath;
    case Area::pages:
      return path == "/docs/search.json" || path.starts_with("/sdk/");
    default:
      return path == healthPath;
  }
}

// A member could reach the operations through an agent.
bool isFromVisitor(const http::Request& request) {
  return request.method == "OPTIONS" || apiSegments(request.path)[1] == store::supportAgentId ||
         access::isEmbedKey(bearerToken(request));
}

}  // namespace

Area areaOf(std::string_view path) {
  if (path.starts_with(mcpPrefix)) return Area::mcp;
  if (path.starts_with(operations::apiPrefix)) return isForChat(path) ? Area::chat : Area::api;
  if (path == healthPath || path == writeHealthPath || path == metricsPath) return Area::monitoring;
  return path == appauth::jwksPath || OAuthEndpoint::serves(path) ? Area::oauth : Area::pages;
}

std::string mcpIdIn(std::string_view path) {
  path.remove_prefix(mcpPrefix.size());
  if (path.ends_with('/')) path.remove_suffix(1);
  return percentDecode(path);
}

Result<> checkPublic(const http::Request& request) {
  if (!isPublic(request)) {
    return fail(Code::not_found,
                "The public port serves only embedded chats, hosted MCP, docs search and the SDK.");
  }
  if (areaOf(request.path) == Area::chat && !isFromVisitor(request)) {
    return fail(Code::unauthenticated, "On the public port, a chat needs its agent's embed key.");
  }
  return {};
}

}  // namespace mcpstack::server
