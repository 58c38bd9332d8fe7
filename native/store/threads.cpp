#include "native/store/threads.h"

#include <format>

namespace mcpstack::store {
namespace {

constexpr std::string_view matchingThreads =
    "FROM threads WHERE organizationId = ? AND agentId = ? AND ownerId = ifnull(?, ownerId) "
    "AND (NOT ? OR reviewReason IS NOT NULL) AND updatedAt >= ?";

}  // namespace

std::optional<Thread> findThread(const Sql& sql, std::string_view id) {
  return sql.find<Thread>("threads WHERE id = ?", id);
}

void saveThread(Transaction& transaction, const Thread& thread) {
  transaction.save("threads", thread);
}

std::vector<Conversation> listConversations(const Sql& sql, const ConversationFilter& filter,
                                            const Slice& slice) {
  const std::string query = std::format(
      "SELECT rowid, title, ownerName, "
      "(SELECT count(*) FROM messages WHERE threadId = threads.id AND role != 'tool'), reviewReason, "
      "updatedAt "
      "{} AND (updatedAt, rowid) < (?, ?) ORDER BY updatedAt DESC, rowid DESC LIMIT ?",
      matchingThreads);
  return sql.query<Conversation>(query, filter.organizationId, filter.agentId, filter.ownerId,
                                 filter.onlyForReview, slice.since, slice.after.at, slice.after.id,
                                 slice.limit);
}

std::int64_t countConversations(const Sql& sql, const ConversationFilter& filter, Instant since) {
  return sql.number(std::format("SELECT count(*) {}", matchingThreads), filter.organizationId, filter.agentId,
                    filter.ownerId, filter.onlyForReview, since);
}

std::vector<StoredMessage> listMessages(const Sql& sql, std::string_view threadId, std::int64_t after) {
  return sql.list<StoredMessage>("messages WHERE threadId = ? AND sequence > ? ORDER BY sequence", threadId,
                                 after);
}

void addMessage(Transaction& transaction, const StoredMessage& message) {
  transaction.insert("messages", message);
}

void deleteMessage(Transaction& transaction, const StoredMessage& message) {
  transaction.run("DELETE FROM messages WHERE sequence = ?", message.sequence);
}

std::optional<Approval> findApproval(const Sql& sql, std::string_view threadId, std::string_view id) {
  return sql.find<Approval>("approvals WHERE id = ? AND threadId = ?", id, threadId);
}

std::vector<Approval> listPendingApprovals(const Sql& sql, std::string_view threadId) {
  return sql.list<Approval>("approvals WHERE threadId = ? AND status = 'pending' ORDER BY rowid", threadId);
}

void addApproval(Transaction& transaction, const Approval& approval) {
  transaction.insert("approvals", approval);
}

bool closeApproval(Transaction& transaction, std::string_view id) {
  return transaction.run("UPDATE approvals SET status = 'closed' WHERE id = ? AND status = 'pending'", id) ==
         1;
}

void carryApprovalsForward(Transaction& transaction, const Approval& spent, std::int64_t newVersion) {
  transaction.run(
      "UPDATE approvals SET targetVersion = ? "
      "WHERE threadId = ? AND status = 'pending' AND targetId = ? AND targetVersion = ?",
      newVersion, spent.threadId, spent.targetId, spent.targetVersion);
}

}  // namespace mcpstack::store
