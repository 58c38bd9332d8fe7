#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/conversations.h"

namespace mcpstack::operations {

// Returns the conversation's whole transcript, including retried messages, with each tool call's outcome.
views::ConversationDetail describeConversation(const Context& context,
                                               const store::Conversation& conversation);

}  // namespace mcpstack::operations
