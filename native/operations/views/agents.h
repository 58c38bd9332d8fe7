#pragma once

#include "native/operations/views/analytics.h"
#include "native/store/tables/agents.h"

namespace mcpstack::views {

// For the current UTC month.
struct Budget {
  double spentUsd = 0;
  std::optional<double> limitUsd;
  std::optional<double> remainingUsd;
  // Of models with no price. They are not in `spentUsd`, and each million takes a dollar from what remains.
  std::int64_t unpricedTokens = 0;
  JSON_FIELDS(spentUsd, limitUsd, remainingUsd, unpricedTokens)
};

struct AgentSummary {
  std::string id;
  std::string name;
  std::string description;
  bool builtIn = false;
  std::vector<store::NamedResource> servers;
  // Only for those who may see billing.
  std::optional<Budget> budget;
  std::int64_t conversations30d = 0;
  std::int64_t conversationsToReview = 0;
  bool canEdit = false;
  Instant updatedAt;
  JSON_FIELDS(id, name, description, builtIn, servers, budget, conversations30d, conversationsToReview,
              canEdit, updatedAt)
};

struct AgentTool : store::AgentTool {
  // On its server. The agent cannot call it otherwise.
  bool enabled = false;
  JSON_FIELDS(serverId, toolName, access, enabled)
};

struct AppAuth {
  std::string issuer;
  std::string audience;
  std::optional<std::string> jwksUrl;
  bool hasSharedSecret = false;
  std::optional<std::string> tenantClaim;
  bool requireToken = false;
  JSON_FIELDS(issuer, audience, jwksUrl, hasSharedSecret, tenantClaim, requireToken)
};

struct AgentDetail : AgentSummary {
  std::string prompt;
  // Absent when the agent uses the default.
  std::optional<std::string> model;
  std::string defaultModel;
  std::int64_t maxSteps = 0;
  std::vector<AgentTool> tools;
  std::vector<std::string> trustedServerIds;
  // Those whose reads need approval once a conversation holds results from another host.
  std::vector<std::string> heldServerIds;
  // Only over REST.
  std::optional<std::string> embedKey;
  std::vector<std::string> allowedOrigins;
  std::optional<AppAuth> appAuth;
  // These two only for those who may see billing.
  std::optional<double> userBudgetUsd;
  std::optional<double> anonymousBudgetUsd;
  bool canPublishTools = false;
  bool canSetAppAuth = false;
  bool canReadConversations = false;
  JSON_FIELDS(id, name, description, builtIn, servers, budget, conversations30d, conversationsToReview,
              canEdit, updatedAt, prompt, model, defaultModel, maxSteps, tools, trustedServerIds,
              heldServerIds, embedKey, allowedOrigins, appAuth, userBudgetUsd, anonymousBudgetUsd,
              canPublishTools, canSetAppAuth, canReadConversations)
};

}  // namespace mcpstack::views
