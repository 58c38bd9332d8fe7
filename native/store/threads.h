#pragma once

#include "native/store/paging.h"
#include "native/store/sql.h"
#include "native/tools/message.h"
#include "shared/agui/plan.h"

namespace mcpstack::store {

// A thread left `running` with no run in memory was cut off by a crash.
NAMED_ENUM(RunState, running, finished, cancelled, failed)

struct Thread {
  std::string id;
  std::string organizationId;
  std::string agentId;
  std::string ownerId;
  std::string ownerName;
  std::string title;
  RunState lastRun = RunState::running;
  // Error::text() of a failed run.
  std::optional<std::string> lastError;
  // Why a person should read this conversation.
  std::optional<std::string> reviewReason;
  Instant createdAt;
  Instant updatedAt;
  JSON_FIELDS(id, organizationId, agentId, ownerId, ownerName, title, lastRun, lastError, reviewReason,
              createdAt, updatedAt)
};

std::optional<Thread> findThread(const Sql& sql, std::string_view id);
void saveThread(Transaction& transaction, const Thread& thread);

// A thread as others may see it. It goes by a number, since its id lets its owner continue it.
struct Conversation {
  std::int64_t id = 0;
  std::string name;
  std::string user;
  std::int64_t messageCount = 0;
  std::optional<std::string> reviewReason;
  Instant at;
  JSON_FIELDS(id, name, user, messageCount, reviewReason, at)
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

NAMED_ENUM(Decision, approved, declined, expired)

struct StoredMessage : Message {
  std::optional<std::int64_t> sequence;
  std::string threadId;
  std::string id;
  // On the result of a held write.
  std::optional<Decision> decision;
  // On the result of a server tool.
  std::optional<double> durationMs;
  Instant createdAt;
  JSON_FIELDS(sequence, threadId, id, role, callId, failed, decision, durationMs, createdAt, calls, content)
};

// In order, from the one that follows the sequence `after`.
std::vector<StoredMessage> listMessages(const Sql& sql, std::string_view threadId, std::int64_t after = 0);
void addMessage(Transaction& transaction, const StoredMessage& message);
void deleteMessage(Transaction& transaction, const StoredMessage& message);

NAMED_ENUM(ApprovalStatus, pending, closed)

// A held write. Its user is the thread's owner, and its tool and arguments are those of the stored call.
struct Approval {
  std::string id;
  std::string threadId;
  std::string callId;
  ApprovalStatus status = ApprovalStatus::pending;
  std::string targetId;
  std::int64_t targetVersion = 0;
  std::string contentDigest;
  Instant expiresAt;
  Plan plan;
  JSON_FIELDS(id, threadId, callId, status, targetId, targetVersion, contentDigest, expiresAt, plan)
};

std::optional<Approval> findApproval(const Sql& sql, std::string_view threadId, std::string_view id);
std::vector<Approval> listPendingApprovals(const Sql& sql, std::string_view threadId);
void addApproval(Transaction& transaction, const Approval& approval);
// False if it was closed already.
bool closeApproval(Transaction& transaction, std::string_view id);
// Keeps a thread's other pending approvals valid after `spent`, which the user saw beside them, has moved
// their target to `newVersion`.
void carryApprovalsForward(Transaction& transaction, const Approval& spent, std::int64_t newVersion);

}  // namespace mcpstack::store
