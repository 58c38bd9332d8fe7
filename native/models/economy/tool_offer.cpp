#include "native/models/economy/tool_offer.h"

#include <format>

#include "native/models/economy/page_tools.h"
#include "native/models/economy/result_tools.h"
#include "native/models/economy/summary.h"
#include "native/models/economy/tool_forms.h"
#include "native/models/economy/tool_search.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

// Together, well under the 128 tools that OpenAI allows.
constexpr std::size_t maxStandingTools = 32;
constexpr std::size_t maxAddedTools = 24;
constexpr std::size_t toolsPerSearch = 5;
constexpr std::size_t maxListedNameBytes = 1500;

std::size_t bytesOf(const Tool& tool) {
  return tool.name.size() + tool.description.size() + tool.inputSchema.size();
}

}  // namespace

ToolOffer::ToolOffer(const Prompt& prompt, const Results& results, std::size_t maxBytes) : prompt_(prompt) {
  chooseStandingTools(maxBytes);
  if (!others_.empty()) chooseThreadTools(results, maxBytes);
  const auto isLarge = [](const NamedResult& result) {
    return result.message->content.size() > wholeResultBytes;
  };
  offersReader_ = !others_.empty() || std::ranges::any_of(results.all(), isLarge);
}

void ToolOffer::chooseStandingTools(std::size_t maxBytes) {
  std::size_t bytes = 0;
  for (const Tool& tool : prompt_.tools) {
    bytes += bytesOf(tool);
  }
  const bool allFit = prompt_.tools.size() <= maxStandingTools && bytes <= maxBytes;
  const bool onDashboard = prompt_.kind == AgentKind::dashboard;
  const std::vector<std::string> ofPage =
      onDashboard ? toolsOfPage(prompt_.context) : std::vector<std::string>();
  for (const Tool& tool : prompt_.tools) {
    const bool stands =
        allFit || tool.inBrowser || (prompt_.kind != AgentKind::customer && isToolOfEveryPage(tool.name));
    if (stands && standing_.size() < maxStandingTools) {
      standing_.push_back(&tool);
    } else {
      (std::ranges::contains(ofPage, tool.name) ? ofPage_ : others_).push_back(&tool);
    }
  }
}

void ToolOffer::chooseThreadTools(const Results& results, std::size_t maxBytes) {
  std::size_t bytes = 0;
  const auto add = [&](const Tool* tool) {
    if (!std::ranges::contains(others_, tool) || std::ranges::contains(added_, tool)) return;
    if (!added_.empty() && (added_.size() == maxAddedTools || bytes + bytesOf(*tool) > maxBytes)) return;
    bytes += bytesOf(*tool);
    added_.push_back(tool);
  };

  for (const NamedResult& result :
       results.all() | std::views::reverse | std::views::take(4 * maxAddedTools)) {
    add(toolCalled(result.tool));
    if (result.tool != findToolsName) continue;
    const Json found = Json::literal(result.message->content);
    for (const JsonView name : found["nowOffered"].items()) {
      add(toolCalled(name.string()));
    }
  }
  // Outside the dashboard no page says what fits, so the user's words do.
  const auto request = std::ranges::find_last(prompt_.messages, Speaker::user, &Message::role);
  if (prompt_.kind != AgentKind::dashboard && !request.empty()) {
    std::ranges::for_each(searchTools(others_, request.front()->content, 2 * toolsPerSearch), add);
  }
  // In the prompt's order, so that using a tool does not move it and spoil the provider's cache.
  std::ranges::sort(added_);
}

const Tool* ToolOffer::toolCalled(std::string_view name) const {
  auto found = std::ranges::find(prompt_.tools, name, &Tool::name);
  if (found == prompt_.tools.end()) {
    found = std::ranges::find(prompt_.tools, name, [](const Tool& tool) { return providerName(tool.name); });
  }
  return found == prompt_.tools.end() ? nullptr : &*found;
}

Tool ToolOffer::finder() const {
  std::string names;
  for (const Tool* tool : others_) {
    if (names.size() <= maxListedNameBytes) names.append(" ").append(providerName(tool->name));
  }
  return {
      std::string(findToolsName),
      std::format("Finds more tools and offers them to you. Use it before you say that something cannot be "
                  "done. There are {}{}",
                  others_.size(), names.size() <= maxListedNameBytes ? ":" + names : "."),
      R"({"type":"object","required":["query"],"properties":)"
      R"({"query":{"type":"string","description":"A tool's name, or keywords."}}})",
      true};
}

std::vector<Tool> ToolOffer::tools() const {
  std::vector<Tool> tools;
  const auto offer = [&](const Tool* tool) {
    const bool isOurs =
        prompt_.kind != AgentKind::customer || showsResults(*tool) || tool == &readResultTool();
    tools.push_back(providerForm(showsResults(*tool) ? byReference(*tool) : *tool, isOurs));
  };
  std::ranges::for_each(standing_, offer);
  // An agent's own tool of either name comes first.
  if (offersReader_ && !toolCalled(readResultName)) offer(&readResultTool());
  std::ranges::for_each(ofPage_, offer);
  if (!others_.empty() && !toolCalled(findToolsName)) tools.push_back(finder());
  std::ranges::for_each(added_, offer);
  return tools;
}

Result<std::string> ToolOffer::find(JsonView arguments) const {
  const std::string_view query = arguments["query"].string();
  Json names;
  for (const Tool* tool : searchTools(others_, query, toolsPerSearch)) {
    names.push(providerName(tool->name));
  }
  if (names.isNull()) {
    return fail(Code::not_found, "No other tool fits " + quote(query) + ". Try other words.");
  }
  return Json::object({{"nowOffered", std::move(names)}}).dump();
}

}  // namespace mcpstack::models
