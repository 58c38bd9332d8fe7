#pragma once

#include <set>

#include "native/access/caller.h"
#include "native/store/tables/agents.h"
#include "native/store/tables/servers.h"
#include "native/store/tables/threads.h"
#include "native/tools/tool.h"

// What a customer's agent may do with the tools that it was given.
namespace mcpstack::gateway {

// The server tools that an agent offers to one caller. Their names are distinct.
struct AgentTools {
  struct Source {
    std::string serverId;
    std::string serverName;
    // The tool's name on that server.
    std::string toolName;
  };

  std::vector<Tool> tools;
  // One for each tool.
  std::vector<Source> sources;

  void add(const store::Server& server, Tool tool) {
    sources.push_back({server.id, server.name, tool.name});
    tools.push_back(std::move(tool));
  }
};

bool isThroughCustomerAgent(const access::Caller& caller);

// An anonymous visitor reaches only public reads, and a member nothing that their own role forbids.
Result<> checkAgentTool(const access::Caller& caller, const store::Server& server, store::ToolAccess access);

// A visitor learns neither the upstream's address nor the organization's plan.
std::string messageForVisitor(const store::Server& server, const Failure& failure);

// Puts the server's prefix before each name that two servers share.
void separateNames(const store::Sql& sql, AgentTools& offered);

// An upstream cannot be asked what a call would change, so the plan is the call's arguments, labelled.
Plan planUpstreamWrite(const store::Server& server, std::string_view toolName, JsonView arguments);

// A misled model can put what one host answered in the arguments of a read on another. So such a read is
// held, unless an editor has trusted its server. `sources` are the origins whose results the model has seen.
bool isReadHeld(const store::Sql& sql, const access::Caller& caller, const store::Server& server,
                const std::set<std::string>& sources);
Plan planHeldRead(const store::Server& server, std::string_view toolName, JsonView arguments);

}  // namespace mcpstack::gateway
