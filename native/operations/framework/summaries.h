#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/analytics.h"
#include "native/operations/views/gateways.h"
#include "native/operations/views/organizations.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/traffic.h"

// Views that more than one file of operations gives.
namespace mcpstack::operations {

// These fail only if the resource was deleted since the permission check.
Result<store::Server> loadServer(const Context& context, const std::string& id);
Result<store::Gateway> loadGateway(const Context& context, const std::string& id);

// Of a server of any kind.
std::vector<store::ToolSummary> toolsOf(const Context& context, const store::Server& server);

views::ServerSummary summarize(const Context& context, const store::Server& server);
std::vector<views::ServerSummary> summarize(const Context& context,
                                            const std::vector<store::Server>& servers);
views::GatewayDetail summarize(const Context& context, const store::Gateway& gateway);
views::Permissions permissionsOf(const Context& context);

}  // namespace mcpstack::operations
