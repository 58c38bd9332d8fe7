#include "shared/session/host_page.h"

#include "shared/core/codec.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/dashboard/renderers.h"
#include "shared/session/guard.h"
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

// The descriptions of `source` and `params` have a line for each source, which starts with its name.
dashboard::ClientTool listToolFor(JsonView pageSources) {
  Json names;
  std::string purposes;
  std::string parameters;
  for (const auto [name, source] : pageSources.members()) {
    names.push(name);
    purposes.append(name).append(": ").append(source["description"].string()).push_back('\n');
    parameters.append(name)
        .append(": ")
        .append(schemaFromParameters(source["parameters"]).dump())
        .push_back('\n');
  }
  if (names.isNull()) return dashboard::listTool({}, {});
  return dashboard::listTool(typeSchema("string").add("enum", std::move(names)).add("description", purposes),
                             typeSchema("object").add("description", parameters));
}

}  // namespace

Json declareTool(const dashboard::ClientTool& tool) {
  return Json::object(
      {{"name", tool.name}, {"description", tool.description}, {"parameters", tool.parameters}});
}

Json chip(std::string_view label, std::string_view value) {
  return Json::object({{"label", label}, {"value", shorten(value, maxChipBytes)}});
}

void HostPage::offer(JsonView declaration) {
  const std::string_view name = declaration["name"].string();
  if (!hasTool(name)) tools_.add(name, declaration);
}

void HostPage::configure(JsonView options) {
  options_ = options;
  std::string warning;
  if (const JsonView cause = options["contextError"]; cause.exists()) {
    warning.append("appContext was withheld: ").append(cause.string());
  }
  appContext_ = sendableContext(options["appContext"], warning);
  if (!warning.empty()) commands_.addIfChanged("warn", Json::object({{"message", warning}}), lastWarning_);

  tools_ = Json::object();
  for (const auto [name, tool] : options["tools"].members()) {
    Json declaration =
        declareTool({name, tool["description"].string(), schemaFromParameters(tool["parameters"])});
    if (tool["destructive"].boolean()) declaration.add("metadata", Json::object({{"destructive", true}}));
    offer(declaration);
  }
  if (options["support"].boolean()) {
    offer(declareTool(
        {supportContextTool, "Reads the page that the visitor is on.", schemaFromParameters({})}));
  }
  if (dashboard()) {
    const Json operations = dashboard_->tools();
    for (const JsonView operation : operations.items()) {
      offer(operation);
    }
  } else if (options["renderers"].boolean()) {
    offer(declareTool(listToolFor(options["pageSources"])));
    offer(declareTool(dashboard::insightTool({})));
    offer(declareTool(dashboard::chartTool()));
  }
}

void HostPage::setRoute(std::string_view route) {
  appContext_.set("route", route);
}

Json HostPage::dashboardContext() const {
  Json result = dashboard_->contextOf(route());
  for (const std::string_view hint : {"organization", "permissions"}) {
    if (const JsonView value = option("dashboard")[hint]; value.exists()) result.add(hint, value);
  }
  return result;
}

Result<> HostPage::checkCall(std::string_view name, JsonView arguments) const {
  if (!hasTool(name)) return fail(Code::not_found, "No browser tool is named " + quote(name) + ".");
  if (ownTool(name).exists()) return validate(tools_[name]["parameters"], arguments);
  if (dashboard()) return dashboard_->checkCall(name, arguments);
  TRY(validate(tools_[name]["parameters"], arguments));
  return dashboard::checkSeriesLengths(arguments);
}

Json HostPage::toolDeclarations() const {
  Json declarations = Json::array();
  for (const auto [name, declaration] : tools_.members()) {
    declarations.push(declaration);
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

Result<Json> HostPage::completePageSpec(JsonView spec) const {
  if (dashboard()) return dashboard_->completePageSpec(spec, route());
  const JsonView source = option("pageSources")[spec["source"].string()];
  if (!source.exists()) return invalid(R"(A table needs "rows" or "page".)");
  Json parameters = spec["params"].exists() ? Json(spec["params"]) : Json::object();
  TRY(validate(schemaFromParameters(source["parameters"]), parameters));
  return Json::object(
      {{"source", spec["source"]}, {"params", std::move(parameters)}, {"columns", source["columns"]}});
}

void HostPage::loadPage(std::string_view tableId, JsonView spec, std::size_t limit,
                        std::string_view cursor) const {
  Json request = Json::object({{"id", tableId}});
  if (dashboard()) {
    return commands_.add("loadPage", request.add("path", dashboard_->pathOfPage(spec, limit, cursor)));
  }
  request.add("source", spec["source"]).add("params", spec["params"]).add("limit", limit);
  if (!cursor.empty()) request.add("cursor", cursor);
  commands_.add("loadHostPage", request);
}

Json HostPage::chips() const {
  const bool isSupport = option("support").boolean();
  Json chips = Json::array();
  for (const auto [name, value] : appContext_.members()) {
    if (isSupport && name != "title" && name != "selection") continue;
    const std::string text = value.isArray() || value.isObject()
                                 ? counted(static_cast<std::int64_t>(value.size()), "item")
                                 : displayText(value);
    if (text.empty() || chips.size() == maxChips) continue;
    chips.push(chip(labelFor(isSupport && name == "title" ? "page" : name), text));
  }
  return chips;
}

Json HostPage::starters() const {
  Json starters = Json::array();
  if (!option("support").boolean()) return starters;
  if (appContext_["pageKind"].string() == "docs") starters.push("Summarize this page");
  starters.push("How do I get started?");
  return starters;
}

Json HostPage::describe() const {
  Json description;
  if (dashboard()) description = dashboard_->describe(route(), option("dashboard"));
  if (description.isNull()) description = Json::object({{"chips", chips()}, {"suggestions", starters()}});
  if (option("suggestions").isArray()) description.set("suggestions", option("suggestions"));
  if (option("debug").boolean()) {
    description.add("sent", Json::object({{"tools", toolDeclarations()}, {"context", contextEntries()}}));
  }
  return description;
}

}  // namespace mcpstack::session
