#pragma once

#include <map>

#include "demo/helpdesk/tokens.h"
#include "demo/samples/collection.h"

namespace mcpstack::demo {

inline constexpr std::string_view helpdeskServerId = "srv_helpdesk";
inline constexpr std::string_view helpdeskAgentId = "agt_triage";

// The settings that the app's developer would copy from the dashboard.
struct ChatSettings {
  std::string embedKey;
  std::string sharedSecret;
};

// The backend of the sample helpdesk. It serves the app's pages, the routes that they call, and the tickets
// API.
class Helpdesk {
 public:
  // The settings are read at each use, so that the app follows a key that is rotated in the dashboard.
  Helpdesk(const std::string& serviceUrl, std::function<ChatSettings()> settings);

  // Returns nothing if the request is not for the helpdesk.
  std::optional<Result<http::Response>> handle(const http::Request& request);

 private:
  Result<http::Response> handleApi(const http::Request& request, std::span<const std::string_view> path);
  Result<http::Response> handleApp(const http::Request& request, std::span<const std::string_view> path);
  [[nodiscard]] http::Response page() const;
  [[nodiscard]] JsonView findAccount(std::string_view id) const;
  [[nodiscard]] JsonView signedInAccount(const http::Request& request) const;

  std::string serviceUrl_;
  std::function<ChatSettings()> settings_;
  GatewayTokens gatewayTokens_;
  Json accounts_;
  // The tickets of each tenant. The key "" is the sandbox.
  std::map<std::string, Collection, std::less<>> tickets_;
};

}  // namespace mcpstack::demo
