#include "shared/dashboard/page_sources.h"

#include "shared/core/codec.h"
#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

// The first source for each kind of id is what a page with that id shows by default.
constexpr PageSource approvedSources[] = {
    {"serverRequestLogs", "serverId", "/api/v1/servers/", "/logs", "status tool range",
     R"([{"key":"at","label":"Time","format":"time"},{"key":"tool","label":"Tool","format":"code"},
         {"key":"status","label":"Status","format":"status"},
         {"key":"durationMs","label":"Took","format":"duration"},{"key":"error","label":"Error"}])"},
    {"serverDeploymentOperations", "serverId", "/api/v1/servers/", "/deployment/operations", "",
     R"([{"key":"at","label":"Time","format":"time"},{"key":"kind","label":"Operation"},
         {"key":"status","label":"Status","format":"status"},{"key":"summary","label":"Summary"}])"},
    {"serverDeploymentLogs", "serverId", "/api/v1/servers/", "/deployment/logs", "",
     R"([{"key":"at","label":"Time","format":"time"},{"key":"level","label":"Level","format":"status"},
         {"key":"message","label":"Message"}])"},
    {"gatewayLogs", "gatewayId", "/api/v1/gateways/", "/logs", "status range",
     R"([{"key":"at","label":"Time","format":"time"},{"key":"serverName","label":"Server"},
         {"key":"tool","label":"Tool","format":"code"},{"key":"status","label":"Status","format":"status"},
         {"key":"durationMs","label":"Took","format":"duration"}])"},
    {"agentConversations", "agentId", "/api/v1/agents/", "/conversations", "",
     R"([{"key":"at","label":"Time","format":"time"},{"key":"name","label":"Conversation"},
         {"key":"user","label":"User"},{"key":"messageCount","label":"Messages","format":"number"},
         {"key":"reviewReason","label":"To review"}])"},
};

bool takesFilter(const PageSource& source, std::string_view name) {
  const auto filters = split(source.filters, ' ');
  return !name.empty() && std::ranges::find(filters, name) != filters.end();
}

// On a Gateway's or an agent's page, a serverId is only where the user came from.
Result<const PageSource*> defaultSource(const PageContext& page) {
  const std::string_view id = page.gatewayId ? "gatewayId" : page.agentId ? "agentId" : "serverId";
  if (id == "serverId" && !page.serverId) {
    return invalid(R"(The page on screen shows no server, agent or Gateway, so give "rows" or "page".)");
  }
  return &*std::ranges::find(approvedSources, id, &PageSource::idParameter);
}

}  // namespace

std::span<const PageSource> pageSources() {
  return approvedSources;
}

Result<const PageSource*> checkPageSpec(JsonView spec) {
  const std::string_view name = spec["source"].string();
  const auto* source = std::ranges::find(approvedSources, name, &PageSource::name);
  if (source == std::end(approvedSources)) return invalid(quote(name) + " is not an approved page source.");

  for (const auto [parameter, value] : spec["params"].members()) {
    if (parameter == source->idParameter) {
      if (!isPlainId(value.string())) return invalid(quote(value.string()) + " is not an id.");
    } else if (!takesFilter(*source, parameter)) {
      return invalid("The source " + quote(name) + " has no parameter " + quote(parameter) + ".");
    }
  }
  return source;
}

Result<PageRequest> resolvePageSpec(JsonView spec, const PageContext& page) {
  const PageSource* source = TRY(spec.exists() ? checkPageSpec(spec) : defaultSource(page));
  const Json onScreen = toJson(page);
  const JsonView parameters = spec.exists() ? spec["params"] : JsonView(onScreen);

  const std::string_view id = parameters[source->idParameter].string(onScreen[source->idParameter].string());
  if (id.empty()) {
    return invalid("The source " + quote(source->name) + " needs " + quote(source->idParameter) +
                   ", which the page on screen does not supply.");
  }
  PageRequest request{source, std::string(id)};
  for (const auto [name, value] : parameters.members()) {
    if (takesFilter(*source, name)) request.filters.emplace_back(name, value.string());
  }
  return request;
}

std::string PageRequest::target(std::size_t limit, std::string_view cursor) const {
  QueryParameters query = filters;
  query.emplace_back("limit", std::to_string(limit));
  if (!cursor.empty()) query.emplace_back("cursor", cursor);
  return std::string(source->prefix).append(id).append(source->suffix) + "?" + formatQuery(query);
}

}  // namespace mcpstack::dashboard
