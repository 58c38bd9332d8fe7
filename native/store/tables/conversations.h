#pragma once

#include "native/store/tables/threads.h"

namespace mcpstack::store {

// A thread as others may see it. It goes by a number, since its id lets its owner continue it.
struct Conversation {
  std::int64_t id = 0;
  std::string name;
  std::string agentId;
  std::string agentName;
  std::string user;
  std::int64_t messageCount = 0;
  std::optional<std::string> reviewReason;
  Instant at;
  JSON_FIELDS(id, name, agentId, agentName, user, messageCount, reviewReason, at)
};

struct ConversationFilter {
  std::string organizationId;
  std::string agentId;
  std::optional<std::string> ownerId;
  bool onlyForReview = false;
};

std::vector<Conversation> listConversations(const Sql& sql, const ConversationFilter& filter,
                                            const Slice& slice);
std::int64_t countConversations(const Sql& sql, const ConversationFilter& filter, Instant since);
std::optional<Conversation> findConversation(const Sql& sql, const ConversationFilter& filter,
                                             std::int64_t id);
std::string threadIdOf(const Sql& sql, const Conversation& conversation);
// All of a thread's messages in order, the hidden ones too.
std::vector<StoredMessage> listRecord(const Sql& sql, std::string_view threadId);
void clearReviewReason(Transaction& transaction, const Conversation& conversation);

}  // namespace mcpstack::store
