#pragma once

#include "native/operations/agents/agent_tools.h"

namespace mcpstack::operations {

// Settings that an agent may be without, named as their arguments.
NAMED_ENUM(OptionalSetting, model, monthlyBudgetUsd, userBudgetUsd, anonymousBudgetUsd)

struct AgentState {
  store::Agent agent;
  ToolSelection selection;
};

// What creating and updating an agent have in common. Whatever is absent stays as it is.
struct AgentSettings {
  std::optional<std::string> name;
  std::optional<std::string> description;
  std::optional<std::string> prompt;
  std::optional<std::string> model;
  std::optional<std::int64_t> maxSteps;
  std::optional<std::vector<std::string>> serverIds;
  std::optional<std::vector<store::AgentTool>> tools;
  std::optional<std::vector<std::string>> trustedServerIds;
  std::optional<std::vector<std::string>> allowedOrigins;
  std::optional<double> monthlyBudgetUsd;
  std::optional<double> userBudgetUsd;
  std::optional<double> anonymousBudgetUsd;
  std::optional<std::vector<OptionalSetting>> clear;
  JSON_FIELDS(name, description, prompt, model, maxSteps, serverIds, tools, trustedServerIds, allowedOrigins,
              monthlyBudgetUsd, userBudgetUsd, anonymousBudgetUsd, clear)

  [[nodiscard]] Result<AgentState> applyTo(const Context& context, AgentState state) const;
};

// The settings that turn one state into the other, and no more.
AgentSettings settingsBetween(const AgentState& from, const AgentState& to);

Result<Plan> planAgentChange(const Context& context, std::string title, const AgentState& before,
                             const AgentState& after);

}  // namespace mcpstack::operations
