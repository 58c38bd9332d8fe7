#include "native/store/tables/threads.h"

namespace mcpstack::store {

std::optional<Thread> findThread(const Sql& sql, std::string_view id) {
  return sql.find<Thread>("threads WHERE id = ?", id);
}

void addThread(Transaction& transaction, const Thread& thread) {
  transaction.insert("threads", thread);
}

void saveRunState(Transaction& transaction, const Thread& thread) {
  transaction.run("UPDATE threads SET lastRun = ?, lastError = ?, updatedAt = ? WHERE id = ?", thread.lastRun,
                  thread.lastError, thread.updatedAt, thread.id);
}

void deleteThread(Transaction& transaction, std::string_view id) {
  transaction.run("DELETE FROM threads WHERE id = ?", id);
}

void renameThread(Transaction& transaction, std::string_view id, std::string_view title) {
  transaction.run("UPDATE threads SET title = ? WHERE id = ?", title, id);
}

void flagThread(Transaction& transaction, std::string_view id, std::string_view reviewReason) {
  transaction.run("UPDATE threads SET reviewReason = ? WHERE id = ?", reviewReason, id);
}

std::vector<OwnThread> listOwnThreads(const Sql& sql, std::string_view agentId, std::string_view ownerId,
                                      std::string_view organizationId, std::string_view search,
                                      const Slice& slice) {
  return sql.query<OwnThread>(
      "SELECT number, id, title, updatedAt FROM threads "
      "WHERE ownerId = ?1 AND ownerId != '' AND agentId = ?2 "
      "AND organizationId = ifnull((SELECT organizationId FROM agents WHERE id = ?2), ?7) "
      "AND (updatedAt, number) < (?3, ?4) AND (instr(lower(title), lower(?5)) OR EXISTS ("
      "SELECT 1 FROM messages WHERE threadId = threads.id AND role != 'tool' AND hidden IS NULL "
      "AND instr(lower(content), lower(?5)))) ORDER BY updatedAt DESC, number DESC LIMIT ?6",
      ownerId, agentId, slice.after.at, slice.after.id, search, slice.limit, organizationId);
}

std::vector<StoredMessage> listMessages(const Sql& sql, std::string_view threadId, std::int64_t after) {
  return sql.list<StoredMessage>(
      "messages WHERE threadId = ? AND sequence > ? AND hidden IS NULL ORDER BY sequence", threadId, after);
}

void addMessage(Transaction& transaction, const StoredMessage& message) {
  transaction.insert("messages", message);
}

void replaceMessage(Transaction& transaction, const StoredMessage& message) {
  transaction.save("messages", message);
}

void saveMessageContext(Transaction& transaction, const StoredMessage& message) {
  transaction.run("UPDATE messages SET context = ? WHERE sequence = ?", message.context, message.sequence);
}

void saveRunError(Transaction& transaction, std::string_view threadId, std::string_view error) {
  transaction.run(
      "UPDATE messages SET runError = ? WHERE sequence = (SELECT max(sequence) FROM messages WHERE threadId "
      "= ?)",
      error, threadId);
}

void markRetried(Transaction& transaction, std::string_view threadId, std::int64_t sequence) {
  transaction.run(
      "DELETE FROM approvals WHERE threadId = ?1 AND callId IN (SELECT value ->> 'id' "
      "FROM messages, json_each(calls) WHERE threadId = ?1 AND sequence >= ?2 AND hidden IS NULL)",
      threadId, sequence);
  transaction.run("UPDATE messages SET hidden = 'retried' WHERE threadId = ? AND sequence >= ?", threadId,
                  sequence);
}

std::int64_t hiddenBytes(const Sql& sql, std::string_view threadId) {
  return sql.number("SELECT sum(bytes) FROM messages WHERE threadId = ? AND hidden IS NOT NULL", threadId);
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

std::optional<Approval> findApprovalOfCall(const Sql& sql, std::string_view threadId,
                                           std::string_view callId) {
  return sql.find<Approval>("approvals WHERE threadId = ? AND callId = ?", threadId, callId);
}

bool advanceApproval(Transaction& transaction, std::string_view id, ApprovalStatus status) {
  return transaction.run("UPDATE approvals SET status = ?1 WHERE id = ?2 AND status NOT IN (?1, 'closed')",
                         status, id) == 1;
}

void carryApprovalsForward(Transaction& transaction, const Approval& spent, std::int64_t newVersion) {
  transaction.run(
      "UPDATE approvals SET targetVersion = ? "
      "WHERE threadId = ? AND status = 'pending' AND targetId = ? AND targetVersion = ?",
      newVersion, spent.threadId, spent.targetId, spent.targetVersion);
}

}  // namespace mcpstack::store
