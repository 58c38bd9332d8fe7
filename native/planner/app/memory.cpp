#include "native/planner/app/memory.h"

#include <algorithm>

#include "native/planner/common/spelling.h"
#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

bool isScalar(JsonView value) {
  return (value.isString() && !value.string().empty()) || value.isNumber();
}

// `orderId`, `selectedOrderId` and `order` all name the order on screen. `visibleOrderIds` does not.
bool namesCurrent(std::string_view key, const Parameter& parameter) {
  if (squash(key) == squash(parameter.name)) return true;
  std::vector<std::string> roots = rootsOf(key);
  const auto drop = [&](std::string_view words) {
    return std::erase_if(roots, [&](const std::string& root) { return among(root, words); }) > 0;
  };
  const bool isSelection = drop("select");
  drop("activ open focus row ids");
  return (!roots.empty() && roots == parameter.roots) ||
         (roots.empty() && isSelection && parameter.type == Parameter::Type::id);
}

std::vector<Known> knownIn(JsonView list, const Parameter& id) {
  std::vector<Known> known;
  for (const JsonView row : list.items()) {
    const JsonView value = !row.isObject() ? row : row[id.name].exists() ? row[id.name] : row[idKeyOf(row)];
    if (isScalar(value)) known.push_back({value, row[labelKeyOf(row)].copyString()});
  }
  return known;
}

bool containsText(JsonView value, std::string_view text) {
  if (!value.isObject()) return equalsIgnoringCase(plainText(value), text);
  return std::ranges::any_of(value.members(),
                             [&](const auto& member) { return containsText(member.second, text); });
}

}  // namespace

JsonView rowsIn(JsonView result) {
  if (result.isArray()) return result;
  if (!idKeyOf(result).empty()) return {};
  for (const auto [key, value] : result.members()) {
    const bool holdsRecords = value.isArray() && (value.size() == 0 || value.at(0).isObject());
    if (holdsRecords || (value.isArray() && result.size() == 1)) return value;
  }
  return {};
}

std::string_view idKeyOf(JsonView record) {
  if (isScalar(record["id"])) return "id";
  for (const auto [key, value] : record.members() | std::views::take(1)) {
    const std::vector<std::string> words = nameWords(key);
    if (!words.empty() && among(words.back(), "id uuid sku key code number") && isScalar(value)) return key;
  }
  return "";
}

std::string_view labelKeyOf(JsonView record) {
  for (const std::string_view key : {"name", "title", "subject", "label", "displayName", "summary", "text"}) {
    if (record[key].isString()) return key;
  }
  for (const auto [key, value] : record.members()) {
    if (value.string().contains(' ')) return key;
  }
  return "";
}

std::string plainText(JsonView value) {
  return value.isString() ? value.copyString() : value.dump();
}

JsonView Memory::onScreen(const Parameter& parameter) const {
  for (const auto [key, value] : appContext.members()) {
    if (!namesCurrent(key, parameter)) continue;
    if (isScalar(value) || (value.isArray() && value.size() > 0)) return value;
    if (parameter.type == Parameter::Type::id && !idKeyOf(value).empty()) return value[idKeyOf(value)];
  }
  return {};
}

bool Memory::isOnScreen(std::string_view id) const {
  return containsText(appContext, id);
}

JsonView Memory::lastMentioned(const Parameter& id) const {
  const Ability* ability = lastAbility();
  if (ability == nullptr) return {};
  const Outcome& last = *past.back();
  for (const Parameter& parameter : ability->parameters) {
    const JsonView value = parameter.in(last.arguments);
    if (parameter.type == Parameter::Type::id && parameter.roots == id.roots && isScalar(value)) return value;
  }
  if (!ability->isAbout(id) || last.failed) return {};
  const JsonView rows = rowsIn(last.result);
  const JsonView record = rows.size() == 1 ? rows.at(0) : JsonView(last.result);
  return record[idKeyOf(record)];
}

std::vector<Known> Memory::listed(const Parameter& id) const {
  for (const Outcome* outcome : past | std::views::reverse) {
    if (outcome->ability == nullptr) continue;
    const JsonView rows = rowsIn(outcome->result);
    const bool holdsThem = outcome->ability->isAbout(id) || (id.name != "id" && rows.at(0)[id.name].exists());
    if (holdsThem && rows.exists()) return knownIn(rows, id);
    // The page's own list has changed since.
    if (outcome->ability->action == Action::filter) break;
  }
  for (const auto [key, value] : appContext.members()) {
    if (value.isArray() && !id.roots.empty() && std::ranges::contains(rootsOf(key), id.roots.back())) {
      return knownIn(value, id);
    }
  }
  return {};
}

std::string_view Memory::draft() const {
  // The page knows best, since the user may have edited it.
  for (const auto [key, value] : appContext.members()) {
    if (value.isString() && std::ranges::contains(rootsOf(key), "draft")) return value.string();
  }
  const Ability* ability = lastAbility();
  if (ability == nullptr || ability->action != Action::draft || past.back()->failed) return "";
  const auto text = std::ranges::find(ability->parameters, Parameter::Type::text, &Parameter::type);
  return text == ability->parameters.end() ? "" : text->in(past.back()->arguments).string();
}

}  // namespace mcpstack::planner::app
