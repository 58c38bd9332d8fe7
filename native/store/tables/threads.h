#pragma once

#include "native/store/engine/sql.h"
#include "native/store/tables/paging.h"
#include "native/tools/message.h"
#include "shared/agui/plan.h"

namespace mcpstack::store {

// A thread left `running` with no run in memory was cut off by a crash.
NAMED_ENUM(RunState, running, finished, cancelled, failed)

struct Thread {
  std::string id;
  // "" for the support agent of an installation that has no organization yet.
  std::string organizationId;
  std::string agentId;
  // "" for an anonymous visitor, who owns the thread by knowing its id.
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
void addThread(Transaction& transaction, const Thread& thread);
// Stores lastRun, lastError and updatedAt.
void saveRunState(Transaction& transaction, const Thread& thread);
void deleteThread(Transaction& transaction, std::string_view id);
// These two change one column, so that they are safe beside a run in progress.
void renameThread(Transaction& transaction, std::string_view id, std::string_view title);
void flagThread(Transaction& transaction, std::string_view id, std::string_view reviewReason);

// A thread in its owner's history.
struct OwnThread {
  std::int64_t id = 0;
  std::string threadId;
  std::string title;
  Instant at;
  JSON_FIELDS(id, threadId, title, at)
};

// Newest first. `search` is looked for in titles and in what was said. A built-in agent's
// threads are those in `organizationId`.
std::vector<OwnThread> listOwnThreads(const Sql& sql, std::string_view agentId, std::string_view ownerId,
                                      std::string_view organizationId, std::string_view search,
                                      const Slice& slice);

NAMED_ENUM(Decision, approved, declined, expired)
NAMED_ENUM(Rating, up, down)
// Why only the record has a message, and neither the user nor the model. A `blank` one is a model's step that
// used tokens and gave nothing to show.
NAMED_ENUM(Hidden, retried, blank)

// The operation that puts back what a write changed.
struct Reversal {
  std::string operation;
  Json arguments;
  JSON_FIELDS(operation, arguments)
};

// What is left of a write that was made.
struct Receipt {
  std::int64_t auditId = 0;
  Instant at;
  std::optional<Reversal> reversal;
  // The target as the write left it. Undo is refused once it has moved on.
  std::string targetId;
  std::int64_t targetVersion = 0;
  bool undone = false;
  JSON_FIELDS(auditId, at, reversal, targetId, targetVersion, undone)
};

struct StoredMessage : Message {
  std::optional<std::int64_t> sequence;
  std::string threadId;
  std::string id;
  Instant createdAt;
  std::optional<Hidden> hidden;
  // How a run failed after this message. The latest run's failure is the thread's `lastError` instead.
  std::optional<std::string> runError;

  // On an assistant's message. Tokens and cost are absent where nothing was used or no price is known.
  std::optional<std::string> model;
  std::optional<std::int64_t> inputTokens;
  std::optional<std::int64_t> outputTokens;
  std::optional<std::int64_t> costMicros;
  std::optional<Rating> rating;
  // For each of its calls, the name of the server that has the tool, or "" for a frontend tool.
  std::vector<std::string> callServers;

  // On the result of a server tool.
  std::optional<double> durationMs;
  // Where the call went, unless its server is built in.
  std::optional<std::string> upstreamOrigin;
  // On the result of a held write.
  std::optional<Decision> decision;
  std::optional<Plan> plan;
  std::optional<Receipt> receipt;
  JSON_FIELDS(sequence, threadId, id, role, callId, failed, createdAt, model, inputTokens, outputTokens,
              costMicros, rating, callServers, durationMs, decision, plan, receipt, calls, providerState,
              content, context, attachments, upstreamOrigin, hidden, runError)
};

// Those that are not hidden, in order, from the one that follows the sequence `after`.
std::vector<StoredMessage> listMessages(const Sql& sql, std::string_view threadId, std::int64_t after = 0);
void addMessage(Transaction& transaction, const StoredMessage& message);
// Overwrites a message that was read from the database.
void replaceMessage(Transaction& transaction, const StoredMessage& message);
void saveMessageContext(Transaction& transaction, const StoredMessage& message);
// Keeps a failure with the thread's newest message, where it outlasts the next run.
void saveRunError(Transaction& transaction, std::string_view threadId, std::string_view error);
// Hides the messages from `sequence` on. Their approvals are deleted, since a model may use a call's id
// again.
void markRetried(Transaction& transaction, std::string_view threadId, std::int64_t sequence);
// About what the thread's hidden messages take.
std::int64_t hiddenBytes(const Sql& sql, std::string_view threadId);

// A write to an upstream is `sent` before it leaves, so a crash can never repeat it.
NAMED_ENUM(ApprovalStatus, pending, sent, closed)

// A held call. Its user is the thread's owner, and its tool and arguments are those of the stored call.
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
  // The call is a read, held because it could carry data from one host to another.
  bool readOnly = false;
  JSON_FIELDS(id, threadId, callId, status, targetId, targetVersion, contentDigest, expiresAt, plan, readOnly)
};

std::optional<Approval> findApproval(const Sql& sql, std::string_view threadId, std::string_view id);
std::vector<Approval> listPendingApprovals(const Sql& sql, std::string_view threadId);
void addApproval(Transaction& transaction, const Approval& approval);
std::optional<Approval> findApprovalOfCall(const Sql& sql, std::string_view threadId,
                                           std::string_view callId);
// False if it was that far already.
bool advanceApproval(Transaction& transaction, std::string_view id, ApprovalStatus status);
// Keeps a thread's other pending approvals valid after `spent`, which the user saw beside them, has moved
// their target to `newVersion`.
void carryApprovalsForward(Transaction& transaction, const Approval& spent, std::int64_t newVersion);

}  // namespace mcpstack::store
