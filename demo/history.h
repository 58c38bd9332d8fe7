#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::demo {

// Makes up the thirty days before `now`: requests, model spend and conversations. The same every time.
void addHistory(store::Transaction& transaction, Instant now);

}  // namespace mcpstack::demo
