#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::demo {

// Stores the transcripts of conversations.json, each several times over the past month.
void addConversations(store::Transaction& transaction, Instant now);

}  // namespace mcpstack::demo
