#pragma once

#include <thread>

#include "native/operations/framework/operation.h"

namespace mcpstack::demo {

// Makes a real call through the gateway now and then, so that the last hour is never empty. After a break,
// `catchUp` has it make the first few without pausing.
std::jthread startTrickle(const operations::Services& services, bool catchUp);

}  // namespace mcpstack::demo
