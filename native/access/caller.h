#pragma once

#include <stop_token>

#include "native/access/permissions.h"
#include "native/store/tables/audit.h"
#include "native/store/tables/tokens.h"

namespace mcpstack::access {

// Somebody who talks to an agent from a page that embeds it, and who is no member of the organization.
struct Visitor {
  std::string agentId;
  // These two come from the app's verified token. An anonymous visitor has neither.
  std::optional<std::string> subject;
  std::optional<std::string> tenant;
};

// Who is making a request, and how.
struct Caller {
  Principal principal;
  // Where calls that name no resource apply.
  std::string organizationId;
  // Of the token that was presented.
  std::string tokenDigest;
  // Set for a Gateway grant, which is good for this one MCP endpoint and nothing else.
  std::optional<std::string> audience;
  // The Gateway that the request comes through, by its URL or by a grant of it.
  std::optional<std::string> gatewayId;
  // A visitor's principal has no relationships, and its id is "" unless the visitor is verified.
  std::optional<Visitor> visitor;
  // The agent that a tool call is made through.
  std::optional<std::string> agentId;

  store::Via via = store::Via::rest;
  std::string requestId;
  // This server's address as the caller knows it, such as "https://mcp.example.com".
  std::string origin;
  // The client's IP address.
  std::string peer;
  // The request came from one of this installation's own hosted servers.
  bool relayed = false;
  // Ends whatever is being done for the caller.
  std::stop_token stop;
  // If set, it ends the caller's reads in place of `stop`. It also fires once the client has given up.
  std::stop_token stopReads;
  // A larger answer of an upstream is not downloaded.
  std::size_t maxResultBytes = std::size_t{10} << 20;

  // What limits for each caller count under. Anonymous callers are known only by their address.
  [[nodiscard]] const std::string& limitKey() const { return principal.id.empty() ? peer : principal.id; }

  [[nodiscard]] Result<> requireSignedIn() const {
    if (!principal.id.empty() && !visitor) return {};
    return fail(Code::unauthenticated, "Sign in, or send a token as Authorization: Bearer.");
  }
};

// Reads token and relationships afresh, so a revocation holds from the next call on.
Result<Caller> authenticate(const store::Sql& sql, std::string_view token, Instant now);
// The same check again, for a caller that has been at work for a while.
Result<> reauthenticate(const store::Sql& sql, Caller& caller, Instant now);

std::optional<Principal> loadPrincipal(const store::Sql& sql, const std::string& id);

// Stores the token's digest, and gives the secret.
std::string issueToken(store::Transaction& transaction, store::Token token);

}  // namespace mcpstack::access
