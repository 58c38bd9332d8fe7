#include "native/operations/common/plans.h"

#include <format>

#include "shared/core/text.h"

namespace mcpstack::operations {

void addChange(Plan& plan, std::string_view label, const std::optional<std::string>& before,
               const std::optional<std::string>& after) {
  const auto valueOf = [](const std::optional<std::string>& text) {
    return text && !text->empty() ? text : std::nullopt;
  };
  if (valueOf(before) != valueOf(after)) {
    plan.changes.push_back({std::string(label), valueOf(before), valueOf(after)});
  }
}

std::string listNames(const std::vector<std::string>& names) {
  constexpr std::size_t shown = 40;
  std::string list = join(names | std::views::take(shown), ", ");
  if (names.size() > shown) list += std::format(" and {} more", names.size() - shown);
  return list;
}

}  // namespace mcpstack::operations
