#include "shared/dashboard/routes.h"

#include "shared/core/month.h"
#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

constexpr std::size_t maxRouteBytes = 2048;
constexpr std::size_t maxIdBytes = 128;

struct RouteParts {
  std::string_view path;
  std::string_view query;
};

// Drops the fragment and a trailing slash.
RouteParts splitRoute(std::string_view route) {
  route = route.substr(0, route.find('#'));
  std::string_view path = route.substr(0, route.find('?'));
  const std::string_view query = route.substr(std::min(path.size() + 1, route.size()));
  if (path.size() > 2 && path.ends_with('/')) path.remove_suffix(1);
  return {path, query};
}

bool matchesSegment(std::string_view pattern, std::string_view segment) {
  if (!pattern.starts_with(':')) return pattern == segment;
  // "new" is a page of its own, so "/mcp-servers/new/tools" names no server.
  return isPlainId(segment) && segment != "new";
}

void readPathIds(std::string_view pattern, std::string_view path, PageContext& page) {
  const auto names = split(pattern, '/');
  const auto segments = split(path, '/');
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (names[index] == ":serverId") page.serverId = segments[index];
    if (names[index] == ":agentId") page.agentId = segments[index];
    if (names[index] == ":gatewayId") page.gatewayId = segments[index];
    if (names[index] == ":slug") page.slug = segments[index];
  }
}

// A value that makes no sense is left out, so that a mistyped address still opens its page.
void readFilters(std::string_view query, PageContext& page) {
  const bool showsUsage = page.pageKind == PageKind::usage || page.tab == "usage";
  for (const auto& [key, value] : parseQuery(query)) {
    if (key == "month" && showsUsage && parseMonth(value)) page.month = value;
    if (key == "range") page.range = enumFrom<TimeRange>(value);
    if (key == "status") page.status = enumFrom<StatusFilter>(value);
    if (key == "tool" && !value.empty()) page.tool = value;
    if (key == "serverId" && !page.serverId && isPlainId(value)) page.serverId = value;
    if (key == "agentId" && !page.agentId && isPlainId(value)) page.agentId = value;
  }
}

}  // namespace

bool isPlainId(std::string_view text) {
  return text.size() <= maxIdBytes && isPlainName(text);
}

const Route* findRoute(std::string_view route) {
  const bool hasControls = std::ranges::any_of(route, [](unsigned char byte) { return byte < ' '; });
  if (route.size() > maxRouteBytes || hasControls) return nullptr;

  const auto segments = split(splitRoute(route).path, '/');
  for (const Route& candidate : routeTable()) {
    if (std::ranges::equal(split(candidate.pattern, '/'), segments, matchesSegment)) return &candidate;
  }
  return nullptr;
}

Result<PageContext> resolveRoute(std::string_view route) {
  const Route* found = findRoute(route);
  if (!found) return invalid(quote(route) + " is not a page of the dashboard.");

  const auto [path, query] = splitRoute(route);
  PageContext page{.route = std::string(path), .pageKind = found->kind};
  if (!query.empty()) page.route.append("?").append(query);
  if (!found->tab.empty()) page.tab = found->tab;
  readPathIds(found->pattern, path, page);
  readFilters(query, page);
  if (page.month) {
    page.range.reset();
  } else if (!page.range && found->defaultRange) {
    page.range = found->defaultRange;
    page.rangeIsDefault = true;
  }
  return page;
}

}  // namespace mcpstack::dashboard
