#include "shared/dashboard/routes.h"

namespace mcpstack::dashboard {
namespace {

NAMED_ENUM(PromptSet, general, home, servers, newServer, overview, connect, tools, activity, config, agents,
           gateways)

constexpr std::size_t promptsPerPage = 3;

// In the order of PromptSet.
constexpr const char* suggestedPrompts[][promptsPerPage] = {
    {"List all MCP servers", "Are any servers unhealthy?", "Summarize overall health"},
    {"Summarize overall health", "Are any servers unhealthy?", "What should I check first?"},
    {"Are any servers unhealthy?", "List all MCP servers", "Open the new server page"},
    {"Which creation path fits my API?", "Open generated server setup", "List all MCP servers"},
    {"Give me a summary of this server", "What is the deployment status?", "Is a Gateway attached?"},
    {"What is the hosted MCP URL?", "How is this server authenticated?", "Is a Gateway attached?"},
    {"List the enabled tools", "Enable every safe read tool", "Refresh the tools from the OpenAPI spec"},
    {"Show errors from the last hour", "Chart the latency", "Show the last 100 requests"},
    {"Give me a summary of this server", "Refresh the tools from the OpenAPI spec", "Is a Gateway attached?"},
    {"List all agents", "List all MCP servers", "Are any servers unhealthy?"},
    {"List all Gateways", "List all MCP servers", "Are any servers unhealthy?"},
};
static_assert(std::size(suggestedPrompts) == namesOf<PromptSet>.size());

struct RouteRow {
  const char* pattern;
  const char* tab;
  const char* title;
  PageKind kind;
  PromptSet prompts = PromptSet::general;
};

constexpr RouteRow routeRows[] = {
    {"/", "", "Home", PageKind::dashboard, PromptSet::home},
    {"/mcp-servers", "", "MCP servers", PageKind::mcp_servers, PromptSet::servers},
    {"/mcp-servers/new", "", "New server", PageKind::mcp_server_new, PromptSet::newServer},
    {"/mcp-servers/new/generate", "generate", "Generate a server", PageKind::mcp_server_new,
     PromptSet::newServer},
    {"/mcp-servers/new/connect", "connect", "Connect a server", PageKind::mcp_server_new,
     PromptSet::newServer},
    {"/mcp-servers/:serverId", "overview", "Server overview", PageKind::mcp_server, PromptSet::overview},
    {"/mcp-servers/:serverId/connect", "connect", "Server connection", PageKind::mcp_server,
     PromptSet::connect},
    {"/mcp-servers/:serverId/tools", "tools", "Server tools", PageKind::mcp_server, PromptSet::tools},
    {"/mcp-servers/:serverId/activity", "activity", "Server activity", PageKind::mcp_server,
     PromptSet::activity},
    {"/mcp-servers/:serverId/config", "config", "Server configuration", PageKind::mcp_server,
     PromptSet::config},
    {"/agents", "", "Agents", PageKind::agents, PromptSet::agents},
    {"/agents/:agentId", "overview", "Agent overview", PageKind::agent, PromptSet::agents},
    {"/agents/:agentId/usage", "usage", "Agent usage", PageKind::agent, PromptSet::agents},
    {"/agents/:agentId/embed", "embed", "Agent embedding", PageKind::agent, PromptSet::agents},
    {"/agents/:agentId/config", "config", "Agent configuration", PageKind::agent, PromptSet::agents},
    {"/agents/:agentId/conversations", "conversations", "Agent conversations", PageKind::agent,
     PromptSet::agents},
    {"/agents/:agentId/playground", "playground", "Agent playground", PageKind::agent, PromptSet::agents},
    {"/agents/:agentId/agent", "agent", "Agent instructions", PageKind::agent, PromptSet::agents},
    {"/gateways", "", "Gateways", PageKind::gateways, PromptSet::gateways},
    {"/gateways/:gatewayId", "", "Gateway", PageKind::gateway, PromptSet::gateways},
    {"/usage", "", "Usage", PageKind::usage},
    {"/monitoring", "", "Monitoring", PageKind::monitoring},
    {"/settings", "", "Settings", PageKind::settings},
    {"/settings/account", "account", "Account", PageKind::settings},
    {"/settings/members", "members", "Members", PageKind::settings},
    {"/settings/billing", "", "Billing", PageKind::billing},
    {"/api-keys", "", "API keys", PageKind::api_keys},
    {"/deployments", "", "Deployments", PageKind::deployments},
    {"/domains", "", "Domains", PageKind::domains},
    {"/multi-mcp", "", "Multi-MCP", PageKind::multi_mcp},
    {"/mcp-directory", "", "MCP directory", PageKind::mcp_directory},
    {"/mcp-directory/:slug", "", "Directory entry", PageKind::mcp_directory},
    {"/auth-config", "", "Authentication", PageKind::auth_config},
    {"/sso", "", "Single sign-on", PageKind::sso},
    {"/widget-builder", "", "Widget builder", PageKind::widget_builder},
    {"/conversations", "", "Conversations", PageKind::conversations},
    {"/oauth-connect", "", "OAuth connections", PageKind::oauth_connect},
};

}  // namespace

std::span<const Route> routeTable() {
  static const std::vector<Route> table = [] {
    std::vector<Route> routes;
    for (const RouteRow& row : routeRows) {
      const auto& prompts = suggestedPrompts[static_cast<std::size_t>(row.prompts)];
      routes.push_back({row.pattern, row.kind, row.tab, row.title, {std::begin(prompts), std::end(prompts)}});
    }
    return routes;
  }();
  return table;
}

}  // namespace mcpstack::dashboard
