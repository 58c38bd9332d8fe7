#pragma once

#include <mutex>

#include "native/net/http_client.h"
#include "shared/core/json.h"

// The two tokens of app auth, handled as a customer's backend would: with a JWT library, and nothing of ours.
namespace mcpstack::demo {

inline constexpr std::string_view helpdeskIssuer = "https://helpdesk.example";
inline constexpr std::string_view helpdeskAudience = "ticket-triage";
inline constexpr std::string_view helpdeskTenantClaim = "tenant";

// Tells MCP Stack who is signed in to the app.
std::string signAppToken(const std::string& secret, const std::string& subject, const std::string& tenant);

// Checks the tokens that the AuthGateway sends to the Helpdesk API.
class GatewayTokens {
 public:
  GatewayTokens(std::string serviceUrl, std::string serverId);

  // The tenant of a valid token, or "" if it names none, as that of a member of the team does.
  Result<std::string> tenantOf(const std::string& token);

 private:
  // In PEM.
  Result<std::string> publicKey(const std::string& keyId);

  std::string serviceUrl_;
  std::string serverId_;
  net::HttpClient http_{net::AddressPolicy::unrestricted()};
  std::mutex mutex_;
  Json keySet_;
};

}  // namespace mcpstack::demo
