#include "shared/session/host_page.h"

#include "shared/core/codec.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/session/guard.h"
#include "shared/session/wording.h"

namespace mcpstack::session {
namespace {

constexpr std::size_t maxChips = 6;
constexpr std::size_t maxChipBytes = 80;

// Takes a JSON Schema, or the shorthand {name: {type, required?, …}}. Only in a schema is "type" a string.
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

// Declares the table's tool for a host's page sources. The descriptions of `source` and `params` have a line
// for each source, which starts with its name.
dashboard::ClientTool tableToolFor(JsonView pageSources) {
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
  if (names.isNull()) return dashboard::tableTool({}, {});
  return dashboard::tableTool(typeSchema("string").add("enum", std::move(names)).add("description", purposes),
                              typeSchema("object").add("description", parameters));
}

}  // namespace

Json declareTool(const dashboard::ClientTool& tool) {
  return Json::object(
      {{"name", tool.name}, {"description", tool.description}, {"parameters", tool.parameters}});
}

Chip chip(std::string_view label, std::string_view value) {
  return {label, shorten(value, maxChipBytes)};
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
  if (!warning.empty()) commands_.addIfChanged(Warn{warning}, lastWarning_);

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
    offer(declareTool(tableToolFor(options["pageSources"])));
    dashboard::StaticCards::forEach([&]<class Spec> {
      dashboard::ClientTool tool = dashboard::renderToolOf<Spec>();
      // Only the dashboard has routes for a card to link to.
      tool.parameters.edit("/properties/links", Json::Edit::remove);
      offer(declareTool(tool));
    });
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
  if (dashboard()) return commands_.add(LoadPage{tableId, dashboard_->pathOfPage(spec, limit, cursor)});
  commands_.add(LoadHostPage{.id = tableId,
                             .source = spec["source"].string(),
                             .params = JsonObject(spec["params"]),
                             .limit = limit,
                             .cursor = absentIfEmpty(cursor)});
}

JsonArrayOf<Chip> HostPage::chips() const {
  const bool isSupport = option("support").boolean();
  JsonArrayOf<Chip> chips;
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

JsonArrayOf<std::string_view> HostPage::defaultSuggestions() const {
  JsonArrayOf<std::string_view> suggestions;
  if (!option("support").boolean()) return suggestions;
  if (appContext_["pageKind"].string() == "docs") suggestions.push("Summarize this page");
  suggestions.push("How do I get started?");
  return suggestions;
}

Context HostPage::describe() const {
  std::optional<Context> ofRoute =
      dashboard() ? dashboard_->describe(route(), option("dashboard")) : std::nullopt;
  Context context = ofRoute ? std::move(*ofRoute) : Context{chips(), defaultSuggestions()};
  if (option("suggestions").isArray()) readJson(option("suggestions"), context.suggestions);
  if (option("debug").boolean()) {
    context.sent.emplace(Json::object({{"tools", toolDeclarations()}, {"context", contextEntries()}}));
  }
  return context;
}

}  // namespace mcpstack::session
