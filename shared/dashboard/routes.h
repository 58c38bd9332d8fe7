#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "shared/core/fields.h"
#include "shared/core/result.h"
#include "shared/core/time.h"

namespace mcpstack::dashboard {

NAMED_ENUM(PageKind, dashboard, mcp_servers, mcp_server_new, mcp_server, agents, agent, gateways, gateway,
           usage, monitoring, settings, billing, api_keys, deployments, domains, multi_mcp, mcp_directory,
           auth_config, sso, widget_builder, conversations, oauth_connect, models)

NAMED_ENUM(StatusFilter, error, success)

// A route is one page of the dashboard.
struct Route {
  // The pattern is a path with placeholders, such as "/mcp-servers/:serverId/tools".
  std::string_view pattern;
  PageKind kind = PageKind::dashboard;
  // The tab has a name such as "overview", which is empty on a page without tabs.
  std::string_view tab;
  std::string_view title;
  // The operator suggests these prompts on the page. The planner understands each of them.
  std::vector<std::string_view> prompts;
  // The page shows this range until the user picks one. A page without one shows all of its history.
  std::optional<TimeRange> defaultRange;
  // On a page where newcomers start, the operator suggests first steps before the page's own prompts.
  bool isStartingPoint = false;
  JSON_FIELDS(pattern, kind, tab, title, prompts)
};

// Lists every page of the dashboard.
std::span<const Route> routeTable();

// Lists the prompts to suggest in an organization that has no server yet.
std::vector<std::string_view> firstServerPrompts();

// The page context is all that a route says about the page on screen.
struct PageContext {
  // The route is a path with its query.
  std::string route = "/";
  PageKind pageKind = PageKind::dashboard;
  std::optional<std::string> tab;
  std::optional<std::string> serverId;
  std::optional<std::string> agentId;
  std::optional<std::string> gatewayId;
  std::optional<std::string> tool;
  std::optional<StatusFilter> status;
  std::optional<TimeRange> range;
  // This is set when the range is the page's default, and not one that the user picked.
  std::optional<bool> rangeIsDefault;
  // A page of usage can show a UTC month, such as "2027-01", in place of a range.
  std::optional<std::string> month;
  // The slug names an entry of the MCP directory.
  std::optional<std::string> slug;
  JSON_FIELDS(route, pageKind, tab, serverId, agentId, gatewayId, tool, status, range, rangeIsDefault, month,
              slug)
};

// Reads a path with an optional query. It fails unless the path is in the route table.
Result<PageContext> resolveRoute(std::string_view route);

// Returns the table's entry for a path with an optional query, or null.
const Route* findRoute(std::string_view route);

// Returns true if the text is safe as one segment of a path: it has only letters, digits, "_" and "-".
bool isPlainId(std::string_view text);

}  // namespace mcpstack::dashboard
