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
  PageKind kind;
  const char* tab;
  const char* title;
  PromptSet prompts = PromptSet::general;
};

constexpr RouteRow routeRows[] = {
    {"/", PageKind::dashboard, "", "Home", PromptSet::home},
    {"/mcp-servers", PageKind::mcp_servers, "", "MCP servers", PromptSet::servers},
    {"/mcp-servers/new", PageKind::mcp_server_new, "", "New server", PromptSet::newServer},
    {"/mcp-servers/new/generate", PageKind::mcp_server_new, "generate", "Generate a server",
     PromptSet::newServer},
    {"/mcp-servers/new/connect", PageKind::mcp_server_new, "connect", "Connect a server",
     PromptSet::newServer},
    {"/mcp-servers/:serverId", PageKind::mcp_server, "overview", "Server overview", PromptSet::overview},
    {"/mcp-servers/:serverId/connect", PageKind::mcp_server, "connect", "Server connection",
     PromptSet::connect},
    {"/mcp-servers/:serverId/tools", PageKind::mcp_server, "tools", "Server tools", PromptSet::tools},
    {"/mcp-servers/:serverId/activity", PageKind::mcp_server, "activity", "Server activity",
     PromptSet::activity},
    {"/mcp-servers/:serverId/config", PageKind::mcp_server, "config", "Server configuration",
     PromptSet::config},
    {"/agents", PageKind::agents, "", "Agents", PromptSet::agents},
    {"/agents/:agentId", PageKind::agent, "overview", "Agent overview", PromptSet::agents},
    {"/agents/:agentId/usage", PageKind::agent, "usage", "Agent usage", PromptSet::agents},
    {"/agents/:agentId/embed", PageKind::agent, "embed", "Agent embedding", PromptSet::agents},
    {"/agents/:agentId/config", PageKind::agent, "config", "Agent configuration", PromptSet::agents},
    {"/agents/:agentId/conversations", PageKind::agent, "conversations", "Agent conversations",
     PromptSet::agents},
    {"/agents/:agentId/playground", PageKind::agent, "playground", "Agent playground", PromptSet::agents},
    {"/agents/:agentId/agent", PageKind::agent, "agent", "Agent instructions", PromptSet::agents},
    {"/gateways", PageKind::gateways, "", "Gateways", PromptSet::gateways},
    {"/gateways/:gatewayId", PageKind::gateway, "", "Gateway", PromptSet::gateways},
    {"/usage", PageKind::usage, "", "Usage"},
    {"/monitoring", PageKind::monitoring, "", "Monitoring"},
    {"/settings", PageKind::settings, "", "Settings"},
    {"/settings/account", PageKind::settings, "account", "Account"},
    {"/settings/members", PageKind::settings, "members", "Members"},
    {"/settings/billing", PageKind::billing, "", "Billing"},
    {"/api-keys", PageKind::api_keys, "", "API keys"},
    {"/deployments", PageKind::deployments, "", "Deployments"},
    {"/domains", PageKind::domains, "", "Domains"},
    {"/multi-mcp", PageKind::multi_mcp, "", "Multi-MCP"},
    {"/mcp-directory", PageKind::mcp_directory, "", "MCP directory"},
    {"/mcp-directory/:slug", PageKind::mcp_directory, "", "Directory entry"},
    {"/auth-config", PageKind::auth_config, "", "Authentication"},
    {"/sso", PageKind::sso, "", "Single sign-on"},
    {"/widget-builder", PageKind::widget_builder, "", "Widget builder"},
    {"/conversations", PageKind::conversations, "", "Conversations"},
    {"/oauth-connect", PageKind::oauth_connect, "", "OAuth connections"},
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
