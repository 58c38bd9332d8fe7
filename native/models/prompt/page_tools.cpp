#include "native/models/prompt/page_tools.h"

#include "shared/core/codec.h"
#include "shared/core/text.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::models {
namespace {

using dashboard::PageKind;

struct PageTools {
  PageKind kind;
  // An empty tab matches every tab.
  std::string_view tab;
  // The names are separated by spaces, and lack their "mcpstack" prefix.
  std::string_view operations;
};

// This table is not part of the route table, because every browser downloads that.
constexpr PageTools pageTools[] = {
    {PageKind::dashboard, "", "GetDashboardStats GetDashboardAnalytics GetMcpServer ListAgents ListGateways"},
    {PageKind::mcp_servers, "", "GetMcpServer GetMcpServerAnalytics CreateMcpServer"},
    {PageKind::mcp_server_new, "", "CreateMcpServer"},
    {PageKind::mcp_server, "", "GetMcpServer"},
    {PageKind::mcp_server, "overview",
     "GetMcpServerDeployment GetMcpServerAnalytics GetMcpServerGatewayAttachment RunMcpServerHostingChecks "
     "SmokeTestMcpServerToolsList"},
    {PageKind::mcp_server, "connect",
     "GetMcpServerGatewayAttachment ListGateways AttachGatewayToMcpServer DetachGatewayFromMcpServer"},
    {PageKind::mcp_server, "tools", "UpdateMcpServerTool BulkUpdateMcpServerTools RefreshMcpServerOpenApi"},
    {PageKind::mcp_server, "activity", "GetMcpServerAnalytics ListMcpServerRequestLogs"},
    {PageKind::mcp_server, "config",
     "UpdateMcpServer RefreshMcpServerOpenApi GetMcpServerDeployment GetMcpServerGatewayAttachment"},
    {PageKind::agents, "", "ListAgents GetAgentUsage CreateAgent"},
    {PageKind::agent, "", "GetAgent GetAgentUsage ListAgentConversations UpdateAgent"},
    {PageKind::gateways, "", "ListGateways GetGateway CreateGateway AttachGatewayToMcpServer"},
    {PageKind::gateway, "",
     "GetGateway ListGatewayLinkedServers ListGatewayGrants ListGatewayLogs AttachGatewayToMcpServer"},
    {PageKind::usage, "", "GetDashboardAnalytics GetDashboardStats ListAgents GetAgentUsage"},
    {PageKind::monitoring, "", "GetDashboardStats GetDashboardAnalytics GetMcpServerAnalytics"},
    {PageKind::settings, "", "ListOrganizations CheckOrganizationPermissions GetDashboardStats"},
    {PageKind::billing, "", "GetDashboardStats GetDashboardAnalytics ListAgents"},
    {PageKind::deployments, "", "GetMcpServerDeployment GetMcpServerDeploymentLogs"},
    {PageKind::multi_mcp, "", "ListGateways"},
    {PageKind::auth_config, "", "ListGateways"},
    {PageKind::oauth_connect, "", "ListGateways ListGatewayGrants"},
    {PageKind::widget_builder, "", "ListAgents GetAgent"},
    {PageKind::conversations, "", "ListAgents ListAgentConversations"},
};

}  // namespace

bool isToolOfEveryPage(std::string_view name) {
  return name == "mcpstackListMcpServers" || name == "searchMcpStackDocs" || name == "getMcpStackDoc";
}

std::vector<std::string> toolsOfPage(JsonView context) {
  const auto kind = fromJson<PageKind>(context["pageKind"]);
  std::vector<std::string> names;
  for (const PageTools& row : pageTools) {
    if (row.kind != kind || !(row.tab.empty() || row.tab == context["tab"].string())) continue;
    for (const std::string_view operation : split(row.operations, ' ')) {
      names.push_back(std::string("mcpstack").append(operation));
    }
  }
  return names;
}

}  // namespace mcpstack::models
