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

struct Route {
  // "/mcp-servers/:serverId/tools"
  std::string_view pattern;
  PageKind kind = PageKind::dashboard;
  // "overview", "tools", …, or empty on a page without tabs.
  std::string_view tab;
  std::string_view title;
  // What the sidebar suggests there. The planner understands each of them.
  std::vector<std::string_view> prompts;
  // What it shows until the user picks a range. A history has none, and is shown whole.
  std::optional<TimeRange> defaultRange;
  // A newcomer starts here, so the sidebar puts first steps before its own prompts.
  bool isStartingPoint = false;
};

// Every page of the dashboard.
std::span<const Route> routeTable();

// The first steps in an organization that has no server yet.
std::vector<std::string_view> firstServerPrompts();

// All that a route says about the page on screen.
struct PageContext {
  // Path and query.
  std::string route = "/";
  PageKind pageKind = PageKind::dashboard;
  std::optional<std::string> tab;
  std::optional<std::string> serverId;
  std::optional<std::string> agentId;
  std::optional<std::string> gatewayId;
  std::optional<std::string> tool;
  std::optional<StatusFilter> status;
  std::optional<TimeRange> range;
  // Set when the range is the page's own, and not one that the user picked.
  std::optional<bool> rangeIsDefault;
  // A UTC month such as "2027-01", which a page of usage shows in place of a range.
  std::optional<std::string> month;
  // The entry of the MCP directory.
  std::optional<std::string> slug;
  JSON_FIELDS(route, pageKind, tab, serverId, agentId, gatewayId, tool, status, range, rangeIsDefault, month,
              slug)
};

// Fails for anything but a path in the route table, with an optional query.
Result<PageContext> resolveRoute(std::string_view route);

// The table's entry for a path with an optional query, or null.
const Route* findRoute(std::string_view route);

// True of text that is safe as one segment of a path: letters, digits, "_" and "-".
bool isPlainId(std::string_view text);

}  // namespace mcpstack::dashboard
