#pragma once

#include "native/access/caller.h"
#include "native/base/failure.h"
#include "native/store/tables/servers.h"

namespace mcpstack::gateway {

// Whether a failed call counts against the server's health. A caller's own mistake does not.
bool isFault(const Failure& failure, const store::Server& server,
             const std::optional<access::Visitor>& visitor);

}  // namespace mcpstack::gateway
