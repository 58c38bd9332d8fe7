#pragma once

#include <thread>

#include "native/store/maintenance/retention.h"

namespace mcpstack::server {

// Starts a thread that works until it is destroyed. At once and then every hour, it deletes data past its
// retention, finishes interrupted erasures and warns if anonymous visitors are short of room. What cannot
// wait an hour is deleted every few seconds.
std::jthread startHousekeeping(store::Database& database, store::Retention retention);

}  // namespace mcpstack::server
