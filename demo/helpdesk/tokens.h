#pragma once

#include <mutex>

#include "native/net/http_client.h"
#include "shared/core/json.h"

// The helpdesk signs app tokens and verifies gateway tokens as a customer's backend would: with a JWT
// library, and none of our code.
namespace mcpstack::demo {

inline constexpr std::string_view helpdeskIssuer = "https://helpdesk.example";
inline constexpr std::string_view helpdeskAudience = "ticket-triage";
inline constexpr std::string_view helpdeskTenantClaim = "tenant";

// Signs the token that tells MCP Stack who is signed in to the app.
std::string signAppToken(const std::string& secret, const std::string& subject, const std::string& tenant);

// Checks the tokens that the AuthGateway sends to the Helpdesk API.
class GatewayTokens {
 public:
  GatewayTokens(std::string serviceUrl, std::string serverId);

  // Verifies the token and returns its tenant. A team member's token names none, and gives "".
  Result<std::string> tenantOf(const std::string& token);

 private:
  // Returns the signing key in PEM, fetching the key set again if the id is unknown.
  Result<std::string> publicKey(const std::string& keyId);

  std::string serviceUrl_;
  std::string serverId_;
  net::HttpClient http_{net::AddressPolicy::unrestricted()};
  std::mutex mutex_;
  Json keySet_;
};

}  // namespace mcpstack::demo
