#include "native/models/prompt/toolbox.h"

#include <format>

#include "native/models/prompt/meta_tools.h"
#include "native/models/prompt/page_tools.h"
#include "native/models/prompt/result_tools.h"
#include "native/models/prompt/tool_index.h"
#include "native/models/prompt/tool_schemas.h"
#include "native/models/prompt/tool_search.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

// Models choose worse among more tools than this, and every request pays for those that are declared.
constexpr std::size_t maxDeclaredTools = 32;
constexpr std::size_t maxDeclaredBytes = 32'000;
// This is room for the names of more than a thousand tools.
constexpr std::size_t maxIndexBytes = 38'000;

constexpr std::size_t maxNamesPerCall = 16;
constexpr int toolsPerSearch = 5;
constexpr std::size_t bytesPerSearch = 8000;
constexpr std::size_t namesPerSearch = 30;

constexpr std::string_view loadedKey = "loaded";

std::size_t bytesOf(const Tool& tool) {
  return tool.name.size() + tool.description.size() + tool.inputSchema.size();
}

Json namesOfTools(const std::vector<const Tool*>& tools) {
  Json names = Json::array();
  for (const Tool* tool : tools) {
    names.push(providerName(tool->name));
  }
  return names;
}

}  // namespace

Toolbox::Toolbox(const Prompt& prompt, std::vector<FrontendTool> earlier, std::size_t contextBytes)
    : prompt_(prompt), contextBytes_(contextBytes), frontendTools_(std::move(earlier)) {
  // The built-in agents have the same frontend tools on every page.
  if (prompt.kind == AgentKind::customer) keepFrontendTools();
  for (const Tool& tool : prompt.tools) {
    if (!tool.inBrowser || frontendTools_.empty()) all_.push_back(&tool);
  }
  offPageTools_.reserve(frontendTools_.size());
  for (const auto& [name, description, inputSchema] : frontendTools_) {
    const auto present = std::ranges::find(prompt.tools, name, &Tool::name);
    if (present == prompt.tools.end()) {
      offPageTools_.push_back(
          {.name = name, .description = description, .inputSchema = inputSchema, .inBrowser = true});
      all_.push_back(&offPageTools_.back());
    } else if (present->inBrowser) {
      all_.push_back(&*present);
    }
  }
  chooseDeclared();
}

// Adds the page's frontend tools to those of earlier pages. Moving back and forth between pages then changes
// the request once for each page, and not at each move.
void Toolbox::keepFrontendTools() {
  std::size_t bytes = 0;
  for (const Tool& tool : prompt_.tools | std::views::filter(&Tool::inBrowser)) {
    auto kept = std::ranges::find(frontendTools_, tool.name, &FrontendTool::name);
    if (kept == frontendTools_.end()) kept = frontendTools_.emplace(kept);
    *kept = {tool.name, tool.description, tool.inputSchema};
  }
  for (const FrontendTool& tool : frontendTools_) {
    bytes += tool.description.size() + tool.inputSchema.size();
  }
  if (frontendTools_.size() <= maxDeclaredTools && bytes <= maxDeclaredBytes) return;
  std::erase_if(frontendTools_, [&](const FrontendTool& tool) {
    return !std::ranges::contains(prompt_.tools, tool.name, &Tool::name);
  });
}

void Toolbox::chooseDeclared() {
  std::vector<const Tool*> candidates;
  for (const Tool* tool : all_) {
    const bool isEveryday = prompt_.kind != AgentKind::customer && isToolOfEveryPage(tool->name);
    if (all_.size() <= maxDeclaredTools || tool->inBrowser || isEveryday) candidates.push_back(tool);
  }
  // Where not all fit, the page's own come first, and then the smallest.
  std::ranges::stable_sort(candidates, {},
                           [](const Tool* tool) { return std::pair(!tool->inBrowser, bytesOf(*tool)); });
  std::size_t room = std::min(contextBytes_ / 2, maxDeclaredBytes);
  std::vector<const Tool*> chosen;
  for (const Tool* tool : candidates) {
    if (chosen.size() == maxDeclaredTools || bytesOf(*tool) > room) continue;
    // Only server tools have aliases for argument names that a provider refuses. Such a frontend tool is
    // reached through callTool, where any name is accepted.
    if (tool->inBrowser && !hasPortableArguments(*tool)) continue;
    room -= bytesOf(*tool);
    chosen.push_back(tool);
  }
  for (const Tool* tool : all_) {
    (std::ranges::contains(chosen, tool) ? declared_ : loadable_).push_back(tool);
  }
}

bool Toolbox::isTerse(const Tool& tool) const {
  return prompt_.kind != AgentKind::customer || isResultRenderer(tool);
}

bool Toolbox::canShowResults() const {
  return std::ranges::any_of(all_, [](const Tool* tool) { return isResultRenderer(*tool); });
}

std::vector<Tool> Toolbox::declared() const {
  constexpr std::size_t metaToolCount = 3;
  std::vector<Tool> tools;
  tools.reserve(declared_.size() + metaToolCount);
  for (const Tool* tool : declared_) {
    tools.push_back(
        portableTool(isResultRenderer(*tool) ? withResultReference(*tool) : *tool, isTerse(*tool)));
  }
  if (!all_.empty()) tools.push_back(readResultTool());
  if (!loadable_.empty()) tools.insert(tools.end(), {findToolsTool(), callToolTool()});
  return tools;
}

std::string Toolbox::index() const {
  // Large declared tools leave less room for the index, so that a first request stays small.
  std::size_t room = maxIndexBytes;
  for (const Tool* tool : declared_) {
    room -= bytesOf(*tool) / 2;
  }
  return toolIndex(loadable_, std::min(contextBytes_ / 3, room), prompt_.kind != AgentKind::customer);
}

const Tool* Toolbox::toolCalled(std::string_view name) const {
  auto found = std::ranges::find(all_, name, &Tool::name);
  if (found == all_.end()) {
    found = std::ranges::find(all_, name, [](const Tool* tool) { return providerName(tool->name); });
  }
  return found == all_.end() ? nullptr : *found;
}

bool Toolbox::isOnPage(const Tool& tool) const {
  return !std::ranges::contains(offPageTools_, tool.name, &Tool::name);
}

std::string Toolbox::definitionOf(const Tool& tool) const {
  const Tool shown = isResultRenderer(tool) ? withResultReference(tool) : tool;
  return Json::object({{"name", providerName(tool.name)},
                       {"description", shown.description},
                       {"parameters", schemaForModel(shown, isTerse(tool))}})
      .dump();
}

Result<std::string> Toolbox::find(JsonView arguments) const {
  std::vector<const Tool*> loaded;
  const auto load = [&](const Tool* tool) {
    if (!std::ranges::contains(loaded, tool)) loaded.push_back(tool);
  };
  // An unknown name is used as a search query, since it is often nearly right.
  std::string query;
  const Json names =
      arguments["names"].isString() ? Json::array({arguments["names"]}) : Json(arguments["names"]);
  if (names.size() > maxNamesPerCall) {
    return invalid(std::format("Load at most {} tools at once.", maxNamesPerCall));
  }
  const auto ask = [&](std::string_view words) {
    if (const Tool* tool = toolCalled(trim(words))) {
      load(tool);
    } else {
      query.append(words).append(" ");
    }
  };
  for (const JsonView name : names.items()) {
    ask(name.string());
  }
  ask(arguments["query"].string());

  // The best match is loaded whatever its size, the next few if they are small, and the rest only named.
  const std::vector<const Tool*> matches = searchTools(loadable_, query, namesPerSearch);
  std::vector<const Tool*> others;
  std::size_t room = bytesPerSearch;
  for (const auto [rank, tool] : std::views::enumerate(matches)) {
    if (rank == 0 || (rank < toolsPerSearch && bytesOf(*tool) <= room)) {
      room -= std::min(room, bytesOf(*tool));
      load(tool);
    } else if (!std::ranges::contains(loaded, tool)) {
      others.push_back(tool);
    }
  }
  if (loaded.empty())
    return fail(Code::not_found, "No tool fits " + quote(trim(query)) + ". Try other words.");

  Json result = Json::object({{loadedKey, namesOfTools(loaded)}});
  if (!others.empty()) result.add("notLoaded", namesOfTools(others));
  return result.dump();
}

std::vector<const Tool*> Toolbox::foundBy(std::string_view result) const {
  std::vector<const Tool*> tools;
  const Json found = Json::literal(result);
  for (const JsonView name : found[loadedKey].items()) {
    if (const Tool* tool = toolCalled(name.string())) tools.push_back(tool);
  }
  return tools;
}

}  // namespace mcpstack::models
