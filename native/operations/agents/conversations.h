#pragma once

#include "native/operations/framework/operation.h"
#include "native/store/tables/conversations.h"

namespace mcpstack::operations {

// Returns a filter for an agent's conversations in the call's organization. For the operator it selects only
// the caller's own, since those are private.
store::ConversationFilter conversationsOf(const Context& context, const std::string& agentId);

bool canReadConversations(const Context& context, const std::string& agentId);

}  // namespace mcpstack::operations
