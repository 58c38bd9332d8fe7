#pragma once

#include <thread>

#include "native/store/retention.h"

namespace mcpstack::server {

// Applies the retention at once, and then every hour, until the thread is destroyed. It also warns when
// anonymous visitors run short of room.
std::jthread startHousekeeping(store::Database& database, store::Retention retention,
                               int anonymousStorageMebibytes);

}  // namespace mcpstack::server
