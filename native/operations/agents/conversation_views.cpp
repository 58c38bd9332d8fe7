#include "native/operations/agents/conversation_views.h"

#include <unordered_map>

#include "native/operations/common/money.h"
#include "shared/agui/unknown_outcome.h"

namespace mcpstack::operations {
namespace {

using ResultsByCall = std::unordered_map<std::string_view, const store::StoredMessage*>;

// Indexes tool results by call. It stops at the assistant's next message, since a model may use a call's id
// again after a Retry.
ResultsByCall resultsAmong(std::span<const store::StoredMessage> following) {
  ResultsByCall results;
  for (const store::StoredMessage& message : following) {
    if (message.role == Speaker::assistant) break;
    if (message.callId) results.emplace(*message.callId, &message);
  }
  return results;
}

std::vector<views::AttachedFile> filesOf(const Message& message) {
  std::vector<views::AttachedFile> files;
  files.reserve(message.attachments.size());
  for (const Attachment& file : message.attachments) {
    files.push_back({file.filename, file.mimeType});
  }
  return files;
}

void showResult(views::ConversationStep& step, const store::StoredMessage& result) {
  using views::StepStatus;
  step.result = result.content;
  step.files = filesOf(result);
  step.durationMs = result.durationMs;
  step.decision = result.decision;
  step.plan = result.plan;
  if (!result.failed) {
    step.status = StepStatus::succeeded;
  } else if (result.decision && result.decision != store::Decision::approved) {
    step.status = StepStatus::refused;
  } else {
    step.status = isOutcomeUnknown(result.content) ? StepStatus::unknown : StepStatus::failed;
  }
}

// Describes a held call that has no stored result. After a crash or an expiry, the result is stored only when
// the thread's user comes back.
void showOpenApproval(views::ConversationStep& step, const store::Approval& approval,
                      const Context& context) {
  step.plan = approval.plan;
  if (approval.status != store::ApprovalStatus::pending) {
    step.decision = store::Decision::approved;
    step.status = views::StepStatus::waiting;
    if (context.services.hasLiveRun(approval.threadId)) return;
    step.status = views::StepStatus::unknown;
    step.result = outcomeUnknown().text();
  } else if (approval.expiresAt <= context.now) {
    step.status = views::StepStatus::refused;
    step.decision = store::Decision::expired;
  } else {
    step.status = views::StepStatus::held;
  }
}

std::vector<views::ConversationStep> stepsOf(const Context& context, const store::StoredMessage& message,
                                             std::span<const store::StoredMessage> following) {
  if (message.calls.empty()) return {};
  const ResultsByCall results = resultsAmong(following);
  std::vector<views::ConversationStep> steps;
  for (const auto& [call, server] : std::views::zip(message.calls, message.callServers)) {
    views::ConversationStep& step = steps.emplace_back(call.name, views::StepSource::browser);
    step.arguments = call.arguments;
    if (!server.empty()) {
      step.source = views::StepSource::server;
      step.server = server;
    }
    if (const auto found = results.find(call.id); found != results.end()) {
      showResult(step, *found->second);
    } else if (const auto approval = store::findApprovalOfCall(context.sql(), message.threadId, call.id)) {
      showOpenApproval(step, *approval, context);
    }
  }
  return steps;
}

}  // namespace

views::ConversationDetail describeConversation(const Context& context,
                                               const store::Conversation& conversation) {
  views::ConversationDetail detail{conversation};
  const std::string threadId = store::threadIdOf(context.sql(), detail);
  if (const auto thread = store::findThread(context.sql(), threadId)) detail.error = thread->lastError;

  const std::vector<store::StoredMessage> stored = store::listMessagesWithHidden(context.sql(), threadId);
  std::optional<std::int64_t> totalMicros;
  const bool seesCost = context.can(Relation::can_view_billing);
  for (const auto& [index, message] : std::views::enumerate(stored)) {
    if (message.role == Speaker::tool) {
      if (message.runError) detail.messages.back().error = message.runError;
      continue;
    }
    const auto following = std::span(stored).subspan(static_cast<std::size_t>(index) + 1);
    views::ConversationMessage& shown = detail.messages.emplace_back(
        message.role, message.content, message.createdAt, stepsOf(context, message, following), message.model,
        message.inputTokens, message.outputTokens);
    shown.rating = message.rating;
    shown.retried = message.hidden == store::Hidden::retried;
    shown.error = message.runError;
    shown.files = filesOf(message);
    const std::int64_t tokens = message.inputTokens.value_or(0) + message.outputTokens.value_or(0);
    if (tokens == 0) continue;
    detail.inputTokens += message.inputTokens.value_or(0);
    detail.outputTokens += message.outputTokens.value_or(0);
    if (!message.costMicros) shown.unpricedTokens = tokens;
    detail.unpricedTokens += shown.unpricedTokens;
    if (!seesCost) continue;
    shown.costUsd = toDollars(message.costMicros.value_or(0));
    totalMicros = totalMicros.value_or(0) + message.costMicros.value_or(0);
  }
  detail.costUsd = totalMicros.transform(toDollars);
  return detail;
}

}  // namespace mcpstack::operations
