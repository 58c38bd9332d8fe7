#include "shared/session/approvals.h"

#include "shared/core/text.h"
#include "shared/core/time.h"
#include "shared/session/edit_form.h"
#include "shared/session/wording.h"

namespace mcpstack::session {

Approvals::Approval* Approvals::find(std::string_view id) {
  const auto found = std::ranges::find(open_, id, &Approval::id);
  return found == open_.end() ? nullptr : &*found;
}

ToolCall* Approvals::callOf(const Approval& approval) {
  return transcript_.findCall(approval.interrupt["toolCallId"].string());
}

Json Approvals::argumentsOf(const Approval& approval) {
  const ToolCall* call = callOf(approval);
  return call ? call->parseArguments().value_or(Json()) : Json();
}

void Approvals::showCard(const Approval& approval) {
  const Json arguments = argumentsOf(approval);
  const JsonView given = approval.interrupt["metadata"]["plan"];
  Json plan = completePlan(given);
  if (plan["title"].string().empty()) {
    plan.set("title", approval.interrupt["message"].string("Allow this action?"));
  }
  if (!given.isObject()) plan.set("changes", labelledArguments(arguments));

  Json card = Json::object({{"id", approval.id()},
                            {"callId", approval.interrupt["toolCallId"].string()},
                            {"plan", std::move(plan)},
                            {"fields", describeFields(approval.editSchema(), arguments)}});
  if (approval.deadline) card.add("expiresAt", *approval.deadline);
  commands_.add("approval", card);
}

void Approvals::setState(Approval& approval, ApprovalState state, const std::optional<Error>& error) {
  approval.state = state;
  if (state == ApprovalState::pending) {
    approval.answer = Json();
    approval.sent = false;
  }
  Json patch = Json::object({{"id", approval.id()}, {"state", nameOf(state)}});
  if (error) patch.add("error", describeError(*error));
  if (const JsonView edited = approval.answer["editedArgs"]; edited.exists()) {
    patch.add("edited", labelledArguments(edited));
  }
  commands_.add("approvalState", patch);
}

void Approvals::takeInterrupts(JsonView finished, bool attached, std::int64_t now) {
  // The server's clock decides when an approval expires, and this one may differ from it.
  const std::int64_t clockLead = now - finished["timestamp"].integer(now);
  std::vector<Approval> pending;
  for (const JsonView interrupt : finished["outcome"]["interrupts"].items()) {
    Approval approval;
    if (Approval* known = find(interrupt["id"].string())) {
      approval = std::move(*known);
      open_.erase(open_.begin() + (known - open_.data()));
    }
    approval.interrupt = interrupt;
    if (const auto expiry = parseInstant(interrupt["expiresAt"].string())) {
      approval.deadline = expiry->time_since_epoch().count() + clockLead;
    }
    if (ToolCall* call = callOf(approval); call && !std::exchange(call->held, true)) transcript_.show(*call);

    const bool wasIgnored = std::exchange(approval.sent, false) && !attached;
    const bool stands = !wasIgnored && approval.answer.isObject();
    showCard(approval);
    setState(approval, stands ? approval.state : ApprovalState::pending);
    pending.push_back(std::move(approval));
  }

  // The server has let go of the others without a result for their calls.
  for (Approval& approval : open_) {
    const bool accepted = approval.sent && approval.state == ApprovalState::approving && !callOf(approval);
    if (approval.state == ApprovalState::expired) continue;
    setState(approval, accepted ? ApprovalState::approved : ApprovalState::declined);
  }
  open_ = std::move(pending);
  expire(now);
}

void Approvals::settle(const ToolCall* justEnded) {
  bool wrote = justEnded && justEnded->result->decision == "approved" && !justEnded->result->isError;
  std::erase_if(open_, [&](Approval& approval) {
    const ToolCall* call = callOf(approval);
    if (!call || !call->result) return false;
    const ApprovalState outcome = call->result->outcome();
    // The plan in the result already shows any edits.
    if (call->result->plan.isObject()) approval.answer = Json();
    setState(approval, outcome);
    wrote = wrote || outcome == ApprovalState::approved || outcome == ApprovalState::unknown;
    return true;
  });
  if (wrote) commands_.add("refresh");
}

void Approvals::expire(std::int64_t now) {
  std::optional<std::int64_t> next;
  for (Approval& approval : open_) {
    if (approval.state != ApprovalState::pending || !approval.deadline) continue;
    if (*approval.deadline <= now) {
      setState(approval, ApprovalState::expired);
    } else {
      next = std::min(*approval.deadline, next.value_or(*approval.deadline));
    }
  }
  // Browsers fire a timer of more than 24 days at once.
  constexpr std::int64_t longestWaitMs = 86'400'000;
  if (next) commands_.wait("expiry", std::min(*next - now, longestWaitMs));
}

Result<Json> Approvals::readAnswer(const Approval& approval, JsonView decision) {
  const bool approved = decision["approved"].boolean();
  Json answer = Json::object({{"approved", approved}});
  if (const std::string_view reason = trim(decision["reason"].string()); !approved && !reason.empty()) {
    answer.add("reason", reason);
  }
  if (approved && decision["fields"].size() > 0) {
    const Json proposed = argumentsOf(approval);
    Json edited = TRY(applyFields(approval.editSchema(), proposed, decision["fields"]));
    if (edited != proposed) answer.add("editedArgs", std::move(edited));
  }
  return answer;
}

void Approvals::decide(JsonView decision, std::int64_t now) {
  expire(now);
  Approval* approval = find(decision["id"].string());
  if (!approval || approval->state != ApprovalState::pending) return;

  Result<Json> answer = readAnswer(*approval, decision);
  if (!answer) return setState(*approval, ApprovalState::pending, answer.error());
  approval->answer = std::move(*answer);
  setState(*approval, decision["approved"].boolean() ? ApprovalState::approving : ApprovalState::declining);
}

void Approvals::declinePending() {
  for (Approval& approval : open_) {
    if (approval.state == ApprovalState::pending) setState(approval, ApprovalState::declining);
  }
}

void Approvals::reopen(bool alsoSent) {
  for (Approval& approval : open_) {
    const bool answered =
        approval.state == ApprovalState::approving || approval.state == ApprovalState::declining;
    const bool unsent = approval.answer.isObject() && !approval.sent;
    if (answered && (alsoSent || unsent)) setState(approval, ApprovalState::pending);
  }
}

bool Approvals::hasAnswers() const {
  return std::ranges::any_of(open_,
                             [](const Approval& each) { return each.answer.isObject() && !each.sent; });
}

bool Approvals::hasPending() const {
  return std::ranges::any_of(open_,
                             [](const Approval& each) { return each.state == ApprovalState::pending; });
}

Json Approvals::takeAnswers(bool cancelOthers) {
  Json resume = Json::array();
  for (Approval& approval : open_) {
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
