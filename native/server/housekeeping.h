#pragma once

#include <thread>

#include "native/store/retention.h"

namespace mcpstack::server {

// Applies the retention at once, and then every hour, until the thread is destroyed.
std::jthread startHousekeeping(store::Database& database, store::Retention retention);

}  // namespace mcpstack::server
