#include "shared/session/dashboard.h"

#include "shared/core/codec.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/page_sources.h"
#include "shared/session/host_page.h"

namespace mcpstack::session {
namespace {

dashboard::PageContext pageAt(std::string_view route) {
  return dashboard::resolveRoute(route).value_or(dashboard::PageContext{.route = std::string(route)});
}

std::vector<std::string_view> promptsFor(const dashboard::Route& route, JsonView host) {
  if (!route.isStartingPoint) return route.prompts;
  std::vector<std::string_view> prompts;
  for (const JsonView prompt : host["demoPrompts"].items()) {
    prompts.push_back(prompt.string());
  }
  if (host["serverCount"].integer(-1) == 0 && host["permissions"]["manageServers"].boolean()) {
    prompts = dashboard::firstServerPrompts();
  }
  for (const std::string_view prompt : route.prompts) {
    if (std::ranges::find(prompts, prompt) == prompts.end()) prompts.push_back(prompt);
  }
  return prompts;
}

class ProductDashboard final : public Dashboard {
 public:
  [[nodiscard]] Json tools() const override {
    Json declarations;
    for (const dashboard::ClientTool& tool : dashboard::clientTools()) {
      declarations.push(declareTool(tool));
    }
    return declarations;
  }

  [[nodiscard]] Result<> checkCall(std::string_view name, JsonView arguments) const override {
    return dashboard::checkClientCall(name, arguments);
  }

  [[nodiscard]] Json contextOf(std::string_view route) const override { return toJson(pageAt(route)); }

  [[nodiscard]] std::optional<Context> describe(std::string_view route, JsonView host) const override {
    const dashboard::Route* entry = dashboard::findRoute(route);
    if (!entry) return std::nullopt;
    constexpr std::pair<std::string_view, std::string_view> shown[] = {
        {"serverId", "Server"}, {"agentId", "Agent"}, {"gatewayId", "Gateway"}, {"tool", "Tool"},
        {"status", "Status"},   {"range", "Range"},   {"month", "Month"}};
    const Json page = contextOf(route);
    Context context{.suggestions = JsonArrayOf<std::string_view>(toJson(promptsFor(*entry, host)))};
    context.chips.push(chip("Page", entry->title));
    for (const auto& [field, label] : shown) {
      const std::string_view value = page[field].string();
      if (!value.empty()) context.chips.push(chip(label, host["resourceNames"][value].string(value)));
    }
    return context;
  }

  [[nodiscard]] Result<Json> completePageSpec(JsonView spec, std::string_view route) const override {
    const dashboard::PageRequest request = TRY(dashboard::resolvePageSpec(spec, pageAt(route)));
    Json parameters = Json::object({{request.source->idParameter, request.id}});
    for (const auto& [name, value] : request.filters) {
      parameters.add(name, value);
    }
    return Json::object({{"source", request.source->name},
                         {"params", std::move(parameters)},
                         {"columns", Json::literal(request.source->columns)}});
  }

  [[nodiscard]] std::string pathOfPage(JsonView spec, std::size_t limit,
                                       std::string_view cursor) const override {
    const Result<dashboard::PageRequest> request = dashboard::resolvePageSpec(spec, {});
    return request ? request->target(limit, cursor) : "";
  }
};

}  // namespace

const Dashboard& productDashboard() {
  static const ProductDashboard dashboard;
  return dashboard;
}

}  // namespace mcpstack::session
