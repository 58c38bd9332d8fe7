#pragma once

#include "native/operations/framework/operation.h"
#include "native/store/tables/agent_losses.h"

// What the plans of many writes have in common.
namespace mcpstack::operations {

// Lists a change, unless the value stays the same. Empty text counts as no value.
void notePlanned(Plan& plan, std::string_view label, const std::optional<std::string>& before,
                 const std::optional<std::string>& after);

// With commas. A long list ends in "and 12 more".
std::string listNames(const std::vector<std::string>& names);

void planAgentLosses(Plan& plan, const std::vector<store::AgentLoss>& losses);

// Trimmed, and on one line.
Result<std::string> cleanName(std::string_view name);

// Fails with quota_exceeded when the plan has no room for one more.
Result<> requireRoom(const Context& context, ObjectType type);

// A model spends the installation's key, so only those that the installation offers can be chosen.
Result<> requireOffered(const Context& context, std::string_view model);

// Starts the label of every change in plans that is about billing.
inline constexpr std::string_view budgetLabel = "Monthly budget";

std::int64_t toMicros(double dollars);
double toDollars(std::int64_t micros);
// "$12.50", or "$0.004"
std::optional<std::string> formatMicros(std::optional<std::int64_t> micros);

}  // namespace mcpstack::operations
