#pragma once

#include "native/access/caller.h"
#include "native/base/failure.h"
#include "native/store/tables/servers.h"

namespace mcpstack::gateway {

// Whether a failed call says that the server is unwell, and not that its caller asked for the wrong thing.
bool isFault(const Failure& failure, const store::Server& server, const access::Caller& caller);

}  // namespace mcpstack::gateway
