#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

inline constexpr std::string_view operatorAgentId = "agt_operator";
inline constexpr std::string_view supportAgentId = "agt_support";

// How an agent verifies the JWTs of the app that it is embedded in. It has a JWKS URL or a secret.
struct AppAuth {
  std::string issuer;
  std::string audience;
  std::optional<std::string> jwksUrl;
  // Encrypted. It opens only for this agent.
  std::optional<std::string> sealedSecret;
  std::optional<std::string> tenantClaim;
  // Visitors without a token are refused.
  bool required = false;
  JSON_FIELDS(issuer, audience, jwksUrl, sealedSecret, tenantClaim, required)
};

struct Agent {
  std::string id;
  // Absent for a built-in agent.
  std::optional<std::string> organizationId;
  std::string name;
  std::string description;
  std::string prompt;
  // Budgets for a UTC month: the agent's, each verified user's, and that of all anonymous visitors together.
  std::optional<std::int64_t> monthlyBudgetMicros;
  std::optional<std::int64_t> userBudgetMicros;
  std::optional<std::int64_t> anonymousBudgetMicros;
  // "planner" or PROVIDER:NAME. Absent for the server's default.
  std::optional<std::string> model;
  // Published in web pages, so no secret. Empty for a built-in agent.
  std::string embedKey;
  std::vector<std::string> allowedOrigins;
  std::optional<AppAuth> appAuth;
  // Counts changes. Approvals are bound to it.
  std::int64_t version = 0;
  Instant createdAt;
  Instant updatedAt;
  // How many times in a row the model may be asked before the user has a say again.
  std::int64_t maxSteps = 10;
  JSON_FIELDS(id, organizationId, name, description, prompt, monthlyBudgetMicros, userBudgetMicros,
              anonymousBudgetMicros, model, embedKey, allowedOrigins, appAuth, version, createdAt, updatedAt,
              maxSteps)
};

std::optional<Agent> findAgent(const Sql& sql, std::string_view id);
// The organization's own, oldest first, and then the built-in ones.
std::vector<Agent> listAgents(const Sql& sql, std::string_view organizationId);
std::int64_t countAgents(const Sql& sql, std::string_view organizationId);
// Advances the agent's version.
void saveAgent(Transaction& transaction, Agent& agent, Instant now);
// Nothing finds the agent from then on. Its threads may be many, so they and its row are left for
// sweepPromptly().
void deleteAgent(Transaction& transaction, std::string_view id);
// The oldest organization, which hosts the support widget's conversations, or "".
std::string supportOrganizationId(const Sql& sql);

struct NamedResource {
  std::string id;
  std::string name;
  JSON_FIELDS(id, name)
};

std::vector<NamedResource> listAgentServers(const Sql& sql, std::string_view agentId);
std::vector<NamedResource> listServerAgents(const Sql& sql, std::string_view serverId);
// A server that is taken away takes its tools with it.
void setAgentServers(Transaction& transaction, std::string_view agentId,
                     const std::vector<std::string>& serverIds);

// The servers whose reads may carry data from other hosts without approval.
std::vector<std::string> listTrustedServers(const Sql& sql, std::string_view agentId);
// Each must be one of the agent's servers.
void setTrustedServers(Transaction& transaction, std::string_view agentId,
                       const std::vector<std::string>& serverIds);

// `write` is held for approval, `read` was confirmed by an editor, and `open` is a read that needs only the
// embed key.
NAMED_ENUM(ToolAccess, write, read, open)

struct AgentTool {
  std::string serverId;
  std::string toolName;
  ToolAccess access = ToolAccess::write;
  JSON_FIELDS(serverId, toolName, access)

  bool operator==(const AgentTool&) const = default;
};

// In the order given. They include tools that are disabled on their server.
std::vector<AgentTool> listAgentTools(const Sql& sql, std::string_view agentId);
std::optional<AgentTool> findAgentTool(const Sql& sql, std::string_view agentId, std::string_view serverId,
                                       std::string_view toolName);
// Each tool's server must be one of the agent's.
void setAgentTools(Transaction& transaction, std::string_view agentId, const std::vector<AgentTool>& tools);

}  // namespace mcpstack::store
