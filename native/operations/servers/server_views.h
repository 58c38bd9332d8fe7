#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/servers.h"

namespace mcpstack::operations {

// Fails with not_found if there is no such server.
Result<store::Server> loadServer(const Context& context, const std::string& id);

// Lists a server's tools, whether they are stored or built in.
std::vector<store::ToolSummary> toolsOf(const Context& context, const store::Server& server);

views::ServerSummary summarizeServer(const Context& context, const store::Server& server);
// Leaves out the servers that the caller may not see.
std::vector<views::ServerSummary> summarizeServers(const Context& context,
                                                   const std::vector<store::Server>& servers);

}  // namespace mcpstack::operations
