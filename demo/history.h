#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::demo {

// Makes up requests, model spend and conversations for the thirty days before `now`, the same on every run.
void addHistory(store::Transaction& transaction, Instant now);

}  // namespace mcpstack::demo
