#pragma once

#include "shared/session/transcript.h"

namespace mcpstack::session {

// The requestApproval client operation: one card for each interrupt, each answered on its own.
class Approvals {
 public:
  Approvals(Commands& commands, Transcript& transcript) : commands_(commands), transcript_(transcript) {}

  // Takes the interrupts of a RUN_FINISHED event as all that is pending. After attaching, an answer whose
  // interrupt is still there never arrived, and goes out again.
  void takeInterrupts(JsonView finished, bool attached, std::int64_t now);
  // Shows the outcome of each card whose call has a result, and refreshes the page after a write. A call that
  // has just ended counts even without a card, since it may have been approved before a reload.
  void settle(const ToolCall* justEnded = nullptr);
  void expire(std::int64_t now);

  // {id, approved, reason?, fields?}. Edits that the schema refuses leave the card open, with the cause.
  void decide(JsonView decision, std::int64_t now);
  // A new message declines whatever is pending.
  void declinePending();
  // Opens the cards whose answers have not been sent, or after a failure all that have no result.
  void reopen(bool alsoSent);

  // The `resume` of the next run. `cancelOthers` closes the interrupts that the user has not answered.
  Json takeAnswers(bool cancelOthers);
  [[nodiscard]] bool hasPending() const;
  [[nodiscard]] bool hasAnswers() const;
  // True while the server holds a call, even if its card has expired.
  [[nodiscard]] bool waiting() const { return !open_.empty(); }

 private:
  struct Approval {
    Json interrupt;
    ApprovalState state = ApprovalState::pending;
    // By the browser's clock.
    std::optional<std::int64_t> deadline;
    // The payload of the user's answer, or null.
    Json answer;
    bool sent = false;

    [[nodiscard]] std::string_view id() const { return interrupt["id"].string(); }
    [[nodiscard]] JsonView editSchema() const {
      return interrupt["responseSchema"]["properties"]["editedArgs"];
    }
  };

  Approval* find(std::string_view id);
  ToolCall* callOf(const Approval& approval);
  Json argumentsOf(const Approval& approval);
  void showCard(const Approval& approval);
  void setState(Approval& approval, ApprovalState state, const std::optional<Error>& error = {});
  Result<Json> readAnswer(const Approval& approval, JsonView decision);

  Commands& commands_;
  Transcript& transcript_;
  // Those without a result.
  std::vector<Approval> open_;
};

}  // namespace mcpstack::session
