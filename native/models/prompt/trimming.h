#pragma once

#include "native/models/prompt/history.h"

namespace mcpstack::models {

// Returns a window that fits in about half of `maxBytes`, so that many steps can follow before it must move
// again. Older turns lose their results, contexts and files, and the oldest are dropped. The latest request
// and the latest step always stay whole.
Window trimWindow(const HistorySources& sources, Window window, std::size_t maxBytes);

}  // namespace mcpstack::models
