#include "shared/session/approvals.h"

#include "shared/core/text.h"
#include "shared/core/time.h"
#include "shared/session/edit_form.h"
#include "shared/session/wording.h"

namespace mcpstack::session {

Approvals::OpenApproval* Approvals::find(std::string_view id) {
  const auto found = std::ranges::find(open_, id, &OpenApproval::id);
  return found == open_.end() ? nullptr : &*found;
}

ToolCall* Approvals::callOf(const OpenApproval& approval) {
  return transcript_.findCall(approval.interrupt["toolCallId"].string());
}

Json Approvals::argumentsOf(const OpenApproval& approval) {
  const ToolCall* call = callOf(approval);
  return call ? call->parseArguments().value_or(Json()) : Json();
}

void Approvals::showCard(const OpenApproval& approval) {
  const Json arguments = argumentsOf(approval);
  const JsonView given = approval.interrupt["metadata"]["plan"];
  ShowApproval card{.id = approval.id(),
                    .callId = approval.interrupt["toolCallId"].string(),
                    .plan = completePlan(given),
                    .fields_ = describeFields(approval.editSchema(), arguments),
                    .expiresAt = approval.deadline};
  if (given["title"].string().empty()) {
    card.plan.set("title", approval.interrupt["message"].string("Allow this action?"));
  }
  if (!given.isObject()) card.plan.set("changes", labelledArguments(arguments));
  commands_.add(card);
}

void Approvals::setState(OpenApproval& approval, ApprovalState state, const Error* error) {
  approval.state = state;
  if (state == ApprovalState::pending) {
    approval.answer = Json();
    approval.sent = false;
  }
  SetApprovalState patch{.id = approval.id(), .state = state};
  if (error) patch.error = describeError(*error);
  if (const JsonView edited = approval.answer["editedArgs"]; edited.exists()) {
    patch.edited = labelledArguments(edited);
  }
  commands_.add(patch);
}

void Approvals::takeInterrupts(JsonView finished, bool attached, std::int64_t now) {
  // The server's clock decides when an approval expires, and this one may differ from it.
  const std::int64_t clockLead = now - finished["timestamp"].integer(now);
  std::vector<OpenApproval> pending;
  for (const JsonView interrupt : finished["outcome"]["interrupts"].items()) {
    OpenApproval approval;
    if (OpenApproval* known = find(interrupt["id"].string())) {
      approval = std::move(*known);
      open_.erase(open_.begin() + (known - open_.data()));
    }
    approval.interrupt = interrupt;
    if (const auto expiry = parseInstant(interrupt["expiresAt"].string())) {
      approval.deadline = expiry->time_since_epoch().count() + clockLead;
    }
    if (ToolCall* call = callOf(approval); call && !std::exchange(call->held, true)) transcript_.show(*call);

    const bool wasIgnored = std::exchange(approval.sent, false) && !attached;
    const bool keepsAnswer = !wasIgnored && approval.answer.isObject();
    showCard(approval);
    setState(approval, keepsAnswer ? approval.state : ApprovalState::pending);
    pending.push_back(std::move(approval));
  }

  // The server no longer holds the remaining approvals, though their calls have no result.
  for (OpenApproval& approval : open_) {
    const bool accepted = approval.sent && approval.state == ApprovalState::approving && !callOf(approval);
    if (approval.state == ApprovalState::expired) continue;
    setState(approval, accepted ? ApprovalState::approved : ApprovalState::declined);
  }
  open_ = std::move(pending);
  expire(now);
}

void Approvals::settle(const ToolCall* justEnded) {
  bool wrote = justEnded && justEnded->result->decision == Verdict::approved && !justEnded->result->isError;
  std::erase_if(open_, [&](OpenApproval& approval) {
    const ToolCall* call = callOf(approval);
    if (!call || !call->result) return false;
    const ApprovalState outcome = call->result->outcome();
    // The plan in the result already shows any edits.
    if (call->result->plan.isObject()) approval.answer = Json();
    setState(approval, outcome);
    wrote = wrote || outcome == ApprovalState::approved || outcome == ApprovalState::unknown;
    return true;
  });
  if (wrote) commands_.add(Refresh());
}

void Approvals::expire(std::int64_t now) {
  std::optional<std::int64_t> next;
  for (OpenApproval& approval : open_) {
    if (approval.state != ApprovalState::pending || !approval.deadline) continue;
    if (*approval.deadline <= now) {
      setState(approval, ApprovalState::expired);
    } else {
      next = std::min(*approval.deadline, next.value_or(*approval.deadline));
    }
  }
  // Browsers fire a timer of more than 24 days at once.
  constexpr std::int64_t longestWaitMs = 86'400'000;
  if (next) commands_.add(SetTimer{Timer::expiry, std::min(*next - now, longestWaitMs)});
}

Result<Json> Approvals::readAnswer(const OpenApproval& approval, const Decision& decision) {
  const bool approved = decision.approved;
  Json answer = Json::object({{"approved", approved}});
  if (const std::string_view reason = trim(decision.reason.value_or("")); !approved && !reason.empty()) {
    answer.add("reason", reason);
  }
  if (approved && decision.fields_ && decision.fields_->size() > 0) {
    const Json proposed = argumentsOf(approval);
    Json edited = TRY(applyFields(approval.editSchema(), proposed, *decision.fields_));
    if (edited != proposed) answer.add("editedArgs", std::move(edited));
  }
  return answer;
}

void Approvals::decide(const Decision& decision, std::int64_t now) {
  expire(now);
  OpenApproval* approval = find(decision.id);
  if (!approval || approval->state != ApprovalState::pending) return;

  Result<Json> answer = readAnswer(*approval, decision);
  if (!answer) return setState(*approval, ApprovalState::pending, &answer.error());
  approval->answer = std::move(*answer);
  setState(*approval, decision.approved ? ApprovalState::approving : ApprovalState::declining);
}

void Approvals::declinePending() {
  for (OpenApproval& approval : open_) {
    if (approval.state == ApprovalState::pending) setState(approval, ApprovalState::declining);
  }
}

void Approvals::reopen(Answers discarded) {
  for (OpenApproval& approval : open_) {
    const bool answered =
        approval.state == ApprovalState::approving || approval.state == ApprovalState::declining;
    const bool unsent = approval.answer.isObject() && !approval.sent;
    if (answered && (discarded == Answers::all || unsent)) setState(approval, ApprovalState::pending);
  }
}

bool Approvals::hasAnswers() const {
  return std::ranges::any_of(open_,
                             [](const OpenApproval& each) { return each.answer.isObject() && !each.sent; });
}

bool Approvals::hasPending() const {
  return std::ranges::any_of(open_,
                             [](const OpenApproval& each) { return each.state == ApprovalState::pending; });
}

Json Approvals::takeAnswers(bool cancelOthers) {
  Json resume = Json::array();
  for (OpenApproval& approval : open_) {
    const bool answered = approval.answer.isObject();
    if (!(answered || cancelOthers) || std::exchange(approval.sent, true)) continue;
    Json entry =
        Json::object({{"interruptId", approval.id()}, {"status", answered ? "resolved" : "cancelled"}});
    if (answered) entry.add("payload", approval.answer);
    resume.push(std::move(entry));
  }
  return resume;
}

}  // namespace mcpstack::session
