#include "native/store/tables/conversations.h"

#include <format>

namespace mcpstack::store {
namespace {

constexpr std::string_view conversationColumns =
    "number, title, agentId, (SELECT name FROM agents WHERE id = agentId), ownerName, "
    "(SELECT count(*) FROM messages WHERE threadId = threads.id AND role != 'tool' AND content != ''), "
    "reviewReason, updatedAt";

constexpr std::string_view matchingThreads =
    "FROM threads WHERE organizationId = ? AND agentId = ? AND ownerId = ifnull(?, ownerId) "
    "AND (NOT ? OR reviewReason IS NOT NULL)";

}  // namespace

std::vector<Conversation> listConversations(const Sql& sql, const ConversationFilter& filter,
                                            const Slice& slice) {
  static const std::string query = std::format(
      "SELECT {} {} AND updatedAt >= ? AND (updatedAt, number) < (?, ?) "
      "ORDER BY updatedAt DESC, number DESC LIMIT ?",
      conversationColumns, matchingThreads);
  return sql.query<Conversation>(query, filter.organizationId, filter.agentId, filter.ownerId,
                                 filter.onlyForReview, slice.since, slice.after.at, slice.after.id,
                                 slice.limit);
}

std::int64_t countConversations(const Sql& sql, const ConversationFilter& filter, Instant since) {
  static const std::string query = std::format("SELECT count(*) {} AND updatedAt >= ?", matchingThreads);
  return sql.number(query, filter.organizationId, filter.agentId, filter.ownerId, filter.onlyForReview,
                    since);
}

std::optional<Conversation> findConversation(const Sql& sql, const ConversationFilter& filter,
                                             std::int64_t id) {
  static const std::string query =
      std::format("SELECT {} {} AND number = ?", conversationColumns, matchingThreads);
  return sql.first<Conversation>(query, filter.organizationId, filter.agentId, filter.ownerId,
                                 filter.onlyForReview, id);
}

std::string threadIdOf(const Sql& sql, const Conversation& conversation) {
  return sql.first<std::string>("SELECT id FROM threads WHERE number = ?", conversation.id).value_or("");
}

void clearReviewReason(Transaction& transaction, const Conversation& conversation) {
  transaction.run("UPDATE threads SET reviewReason = NULL WHERE number = ?", conversation.id);
}

}  // namespace mcpstack::store
