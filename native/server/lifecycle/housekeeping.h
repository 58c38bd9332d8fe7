#pragma once

#include <thread>

#include "native/store/maintenance/retention.h"

namespace mcpstack::server {

// Until the thread is destroyed, it applies the retention and finishes any erasure that was cut short: at
// once, and then every hour. It also warns when anonymous visitors run short of room. What cannot wait an
// hour is deleted every few seconds.
std::jthread startHousekeeping(store::Database& database, store::Retention retention);

}  // namespace mcpstack::server
