#pragma once

#include "native/appauth/auth_gateway.h"
#include "native/gateway/credentials.h"
#include "native/mcp/client.h"
#include "native/store/tables/server_tools.h"

namespace mcpstack::gateway {

// Marks requests from hosted servers with the installation's id. The installation refuses its own mark on
// its API, so wrapping that API as a server gives an agent nothing.
inline constexpr std::string_view relayHeader = "X-MCPStack-Relay";

// As clients and models see it, with aliases for the argument names that a provider would refuse.
Tool describeTool(const store::ServerTool& tool);
// The same, with what only an MCP client needs to be told.
Tool describeForClients(const store::Server& server, const store::ServerTool& tool);

// All contact with the APIs and MCP servers behind hosted servers. No token of the caller's is passed on.
class Upstreams {
 public:
  Upstreams(net::AddressPolicy policy, SecretBox box, std::string installationId,
            appauth::AuthGateway authGateway);

  Attempt<net::Response> fetchSpec(const store::Server& server, const access::Caller& caller);
  // Asks a connected server for its tools.
  Attempt<std::vector<Tool>> listTools(const store::Server& server, const access::Caller& caller);
  // A read may be sent again if its connection drops. A write is sent once, and its failure is in doubt, and
  // says so, if the write may have been made.
  ToolResult call(const store::Server& server, const store::ServerTool& tool, JsonView arguments,
                  const access::Caller& caller, bool reads);

  // Parses an address, and refuses one that is plainly private. Contacts nobody.
  [[nodiscard]] Result<net::Url> checkAddress(std::string_view text) const;
  std::vector<net::ProbeStep> probe(const net::Url& url);

  [[nodiscard]] const net::AddressPolicy& policy() const { return http_.policy(); }
  [[nodiscard]] const appauth::AuthGateway& authGateway() const { return authGateway_; }
  [[nodiscard]] const CredentialVault& vault() const { return vault_; }
  [[nodiscard]] const std::string& installationId() const { return installationId_; }

 private:
  [[nodiscard]] OpenCredential credentialFor(const store::Server& server, const net::Url& address,
                                             const access::Caller& caller) const;
  [[nodiscard]] mcp::Upstream connect(const store::Server& server, const net::Url& address,
                                      const OpenCredential& credential, const access::Caller& caller) const;
  Attempt<net::Response> send(net::Request request, const store::Server& server,
                              const OpenCredential& credential, const access::Caller& caller);

  net::HttpClient http_;
  mcp::Client mcp_;
  CredentialVault vault_;
  std::string installationId_;
  appauth::AuthGateway authGateway_;
};

}  // namespace mcpstack::gateway
