#include "native/operations/agents/conversations.h"

#include <format>
#include <unordered_map>

#include "native/operations/common/money.h"
#include "native/operations/framework/declare.h"
#include "native/operations/framework/paging.h"
#include "native/operations/views/conversations.h"
#include "native/store/tables/agents.h"
#include "shared/agui/unknown_outcome.h"

namespace mcpstack::operations {
namespace {

// The conversations that the caller may read.
Result<store::ConversationFilter> readable(const Context& context, const std::string& agentId) {
  store::ConversationFilter filter = conversationsOf(context, agentId);
  if (filter.ownerId) return filter;

  const access::Object agent =
      TRY(access::findObject(context.sql(), ObjectType::agent, agentId, context.organizationId));
  if (!agent.builtIn) {
    TRY(context.caller.principal.require(Relation::can_read_conversations, agent));
  } else if (!context.can(Relation::can_build)) {
    // A built-in agent has no editors, so the right falls to those who would be.
    return fail(Code::permission_denied, "You do not have permission to read this agent's conversations.");
  }
  return filter;
}

struct ListAgentConversations : Paged {
  static constexpr Spec spec{
      .name = "mcpstackListAgentConversations",
      .command = "agents conversations",
      .route = "GET /agents/{agentId}/conversations",
      .summary = "Lists an agent's conversations, newest first, with why any needs review.",
      .need = Need{ObjectType::agent, Relation::viewer}};
  std::string agentId;
  std::optional<bool> needsReview;
  std::optional<TimeRange> range;
  JSON_FIELDS(agentId, needsReview, range, limit, cursor)

  Result<views::Page<store::Conversation>> run(const Context& context) const {
    store::ConversationFilter filter = TRY(readable(context, agentId));
    filter.onlyForReview = needsReview.value_or(false);
    return history(range, context.now, [&](const store::Slice& slice) {
      return store::listConversations(context.sql(), filter, slice);
    });
  }
};

struct ListConversations : Paged {
  static constexpr Spec spec{.name = "listConversations",
                             .command = "conversations list",
                             .route = "GET /conversations",
                             .summary = "Lists all conversations that you may read, newest first.",
                             .need = Need{ObjectType::organization, Relation::viewer},
                             .audience = Audience::people};
  std::optional<std::string> organizationId;
  std::optional<std::string> agentId;
  std::optional<bool> needsReview;
  std::optional<TimeRange> range;
  JSON_FIELDS(organizationId, agentId, needsReview, range, limit, cursor)

  Result<views::Page<store::Conversation>> run(const Context& context) const {
    return history(range, context.now, [&](const store::Slice& slice) { return newest(context, slice); });
  }

  std::vector<store::Conversation> newest(const Context& context, const store::Slice& slice) const {
    std::vector<store::Conversation> merged;
    for (const store::Agent& agent : store::listAgents(context.sql(), context.organizationId)) {
      auto filter = readable(context, agent.id);
      if (!filter || agent.id != agentId.value_or(agent.id)) continue;
      filter->onlyForReview = needsReview.value_or(false);
      std::ranges::move(store::listConversations(context.sql(), *filter, slice), std::back_inserter(merged));
    }
    std::ranges::sort(merged, std::greater{}, [](const auto& each) { return std::pair(each.at, each.id); });
    merged.resize(std::min(merged.size(), static_cast<std::size_t>(slice.limit)));
    return merged;
  }
};

struct OneConversation {
  std::string agentId;
  std::string conversationId;

  Result<store::Conversation> load(const Context& context) const {
    const store::ConversationFilter filter = TRY(readable(context, agentId));
    auto found = store::findConversation(context.sql(), filter, parseInteger(conversationId).value_or(0));
    if (!found)
      return fail(Code::not_found, std::format("No conversation has the id {}.", quote(conversationId)));
    return *std::move(found);
  }
};

using ResultsByCall = std::unordered_map<std::string_view, const store::StoredMessage*>;

// Only up to the next answer, since a model may use a call's id again after a Retry.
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

// After a crash, or once an approval has expired, the result is stored only when the thread's user comes
// back.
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

struct GetConversation : OneConversation {
  static constexpr Spec spec{.name = "getConversation",
                             .command = "conversations get",
                             .route = "GET /agents/{agentId}/conversations/{conversationId}",
                             .summary = "Gives a conversation's transcript, with steps, tokens and cost.",
                             .need = Need{ObjectType::agent, Relation::viewer},
                             .audience = Audience::people};
  JSON_FIELDS(agentId, conversationId)

  Result<views::ConversationDetail> run(const Context& context) const {
    views::ConversationDetail detail{TRY(load(context))};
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
          message.role, message.content, message.createdAt, stepsOf(context, message, following),
          message.model, message.inputTokens, message.outputTokens);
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
};

struct MarkConversationReviewed : OneConversation {
  static constexpr Spec spec{.name = "markConversationReviewed",
                             .command = "conversations mark-reviewed",
                             .route = "DELETE /agents/{agentId}/conversations/{conversationId}/flag",
                             .summary = "Takes a conversation off the list of those that need review.",
                             .need = Need{ObjectType::agent, Relation::viewer},
                             .audience = Audience::people};
  JSON_FIELDS(agentId, conversationId)

  // The audit log has readers who may not see the title.
  Result<Plan> plan(const Context& context) const {
    const store::Conversation conversation = TRY(load(context));
    return Plan{
        std::format("Mark conversation {} with {} as reviewed", conversation.id, conversation.agentName)};
  }

  Result<views::Done> commit(const Context& context, Transaction& transaction) const {
    store::clearReviewReason(transaction, TRY(load(context)));
    return views::Done{conversationId};
  }
};

}  // namespace

store::ConversationFilter conversationsOf(const Context& context, const std::string& agentId) {
  store::ConversationFilter filter{context.organizationId, agentId};
  if (agentId == store::operatorAgentId) filter.ownerId = context.caller.principal.id;
  return filter;
}

bool canReadConversations(const Context& context, const std::string& agentId) {
  return readable(context, agentId).has_value();
}

void declareConversationOperations(std::vector<Operation>& operations) {
  declareAll<ListAgentConversations, ListConversations, GetConversation, MarkConversationReviewed>(
      operations);
}

}  // namespace mcpstack::operations
