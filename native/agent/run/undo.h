#pragma once

#include "native/gateway/gateway.h"
#include "native/store/tables/threads.h"

namespace mcpstack::agent {

// Reverses a write that was made in the thread. It is checked and audited like any write, and refused if
// the target has changed since. Gives the receipt, now marked as undone.
Result<store::Receipt> undoWrite(store::Database& database, gateway::Gateway& gateway, access::Caller caller,
                                 const store::Thread& thread, const std::string& callId);

}  // namespace mcpstack::agent
