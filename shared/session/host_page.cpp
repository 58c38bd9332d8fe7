#include "shared/session/host_page.h"

#include "shared/core/codec.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

constexpr std::size_t maxChips = 6;
constexpr std::size_t maxChipBytes = 80;

// Shorthand is {name: {type, required?, …}}. There, "type" could only name a parameter, and so is no string.
Json schemaFromParameters(JsonView parameters) {
  if (parameters["type"].isString()) return parameters;
  Json properties = Json::object();
  Json required = Json::array();
  for (const auto [name, declared] : parameters.members()) {
    Json property = declared;
    if (declared["required"].isBool() && property.take("required").boolean()) required.push(name);
    properties.add(name, std::move(property));
  }
  return objectSchema(std::move(properties), std::move(required));
}

Json declareTool(std::string_view name, std::string_view description, Json parameters) {
  return Json::object({{"name", name}, {"description", description}, {"parameters", std::move(parameters)}});
}

Json chip(std::string_view label, std::string_view value) {
  return Json::object({{"label", label}, {"value", shorten(value, maxChipBytes)}});
}

Json contextChips(JsonView appContext) {
  Json chips = Json::array();
  for (const auto [name, value] : appContext.members()) {
    const std::string text = value.isArray() || value.isObject()
                                 ? counted(static_cast<std::int64_t>(value.size()), "item")
                                 : displayText(value);
    if (!text.empty() && chips.size() < maxChips) chips.push(chip(labelFor(name), text));
  }
  return chips;
}

}  // namespace

void HostPage::configure(JsonView options) {
  appContext_ = options["appContext"];
  dashboard_ = options["dashboard"];
  suggestions_ = options["suggestions"];
  tools_ = Json::object();
  for (const auto [name, tool] : options["tools"].members()) {
    tools_.add(name,
               declareTool(name, tool["description"].string(), schemaFromParameters(tool["parameters"])));
  }
}

void HostPage::setRoute(std::string_view route) {
  appContext_.set("route", route);
}

dashboard::PageContext HostPage::context() const {
  return dashboard::resolveRoute(route()).value_or(dashboard::PageContext{.route = std::string(route())});
}

Json HostPage::dashboardContext() const {
  Json result = toJson(context());
  for (const std::string_view hint : {"organization", "permissions"}) {
    if (dashboard_[hint].exists()) result.add(hint, dashboard_[hint]);
  }
  return result;
}

Json HostPage::toolDeclarations() const {
  Json declarations = Json::array();
  for (const auto [name, declaration] : tools_.members()) {
    declarations.push(declaration);
  }
  if (!isDashboard()) return declarations;
  for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
    if (!tools_[tool.name].exists()) {
      declarations.push(declareTool(tool.name, tool.description, tool.parameters));
    }
  }
  return declarations;
}

Json HostPage::contextEntries() const {
  Json entries = Json::array();
  if (appContext_.isObject()) {
    entries.push(Json::object({{"description", "appContext"}, {"value", appContext_.dump()}}));
  }
  return entries;
}

Json HostPage::routeChips(const dashboard::Route& entry) const {
  constexpr std::pair<std::string_view, std::string_view> shown[] = {
      {"serverId", "Server"}, {"agentId", "Agent"}, {"gatewayId", "Gateway"},
      {"tool", "Tool"},       {"status", "Status"}, {"range", "Range"}};
  const Json page = toJson(context());
  Json chips = Json::array({chip("Page", entry.title)});
  for (const auto& [field, label] : shown) {
    const std::string_view value = page[field].string();
    if (!value.empty()) chips.push(chip(label, dashboard_["resourceNames"][value].string(value)));
  }
  return chips;
}

Json HostPage::describe() const {
  const dashboard::Route* entry = isDashboard() ? dashboard::findRoute(route()) : nullptr;
  Json suggestions = Json::array();
  if (suggestions_.isArray()) {
    suggestions = suggestions_;
  } else if (entry) {
    suggestions = toJson(entry->prompts);
  }
  return Json::object({{"chips", entry ? routeChips(*entry) : contextChips(appContext_)},
                       {"suggestions", std::move(suggestions)}});
}

}  // namespace mcpstack::session
