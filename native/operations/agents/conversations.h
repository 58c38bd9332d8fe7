#pragma once

#include "native/operations/framework/operation.h"
#include "native/store/tables/conversations.h"

namespace mcpstack::operations {

// An agent's conversations in the context's organization. Those with the operator are private to their user.
store::ConversationFilter conversationsOf(const Context& context, const std::string& agentId);

bool canReadConversations(const Context& context, const std::string& agentId);

}  // namespace mcpstack::operations
