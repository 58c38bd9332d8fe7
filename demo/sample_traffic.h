#pragma once

#include <thread>

#include "native/operations/framework/operation.h"

namespace mcpstack::demo {

// Makes a real call through the gateway now and then, so that the last hour is never empty. With `catchUp`,
// the first few calls are made without pausing.
std::jthread startSampleTraffic(const operations::Services& services, bool catchUp);

}  // namespace mcpstack::demo
