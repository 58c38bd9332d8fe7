#pragma once

#include <optional>
#include <string>
#include <vector>

#include "shared/agui/plan.h"

// Helps to write the plan that a person sees before a write.
namespace mcpstack::operations {

// Adds a change to the plan, unless the value stays the same. Empty text counts as no value.
void addChange(Plan& plan, std::string_view label, const std::optional<std::string>& before,
               const std::optional<std::string>& after);

// Joins names with commas. A long list is cut short, and ends like "and 12 more".
std::string listNames(const std::vector<std::string>& names);

// The label of every change to a budget starts with this, so that it can be hidden from those who may not see
// billing.
inline constexpr std::string_view budgetLabel = "Monthly budget";

}  // namespace mcpstack::operations
