#pragma once

#include "native/store/tables/server_tools.h"
#include "native/store/tables/servers.h"

// Which tools of a new revision are enabled. A refresh never turns on what was off, however the spec spells
// it now, and however many revisions lacked it.
namespace mcpstack::operations {

struct ToolSwitches {
  // Says whether each tool of the new revision is enabled, in the same order.
  std::vector<bool> enabled;
  // The disabled tools that the new revision does not serve, to be remembered for a later one.
  std::vector<store::ToolSummary> former;
};

// Carries the stored server's switches over to the tools of its next revision.
ToolSwitches carrySwitches(const store::Sql& sql, std::string_view serverId,
                           const std::vector<store::ServerTool>& next);

}  // namespace mcpstack::operations
