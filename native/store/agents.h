#pragma once

#include "native/store/sql.h"

namespace mcpstack::store {

inline constexpr std::string_view operatorAgentId = "agt_operator";

struct Agent {
  std::string id;
  // Absent for a built-in agent.
  std::optional<std::string> organizationId;
  std::string name;
  std::string description;
  std::string prompt;
  std::optional<std::int64_t> monthlyBudgetMicros;
  // Counts changes. Approvals are bound to it.
  std::int64_t version = 0;
  Instant createdAt;
  Instant updatedAt;
  JSON_FIELDS(id, organizationId, name, description, prompt, monthlyBudgetMicros, version, createdAt,
              updatedAt)
};

std::optional<Agent> findAgent(const Sql& sql, std::string_view id);
// The organization's own, oldest first, and then the built-in ones.
std::vector<Agent> listAgents(const Sql& sql, std::string_view organizationId);
std::int64_t countAgents(const Sql& sql, std::string_view organizationId);
// Advances the agent's version.
void saveAgent(Transaction& transaction, Agent& agent, Instant now);
// With its threads.
void deleteAgent(Transaction& transaction, std::string_view id);

struct NamedResource {
  std::string id;
  std::string name;
  JSON_FIELDS(id, name)
};

std::vector<NamedResource> listAgentServers(const Sql& sql, std::string_view agentId);
void setAgentServers(Transaction& transaction, std::string_view agentId,
                     const std::vector<std::string>& serverIds);

}  // namespace mcpstack::store
