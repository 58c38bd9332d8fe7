#pragma once

#include "shared/session/transcript.h"

namespace mcpstack::session {

// Shows one card for each interrupt that the server holds, and collects the user's answers to them. This is
// the requestApproval client operation.
class Approvals {
 public:
  enum class Answers : std::uint8_t { unsent, all };

  Approvals(Commands& commands, Transcript& transcript) : commands_(commands), transcript_(transcript) {}

  // Takes the interrupts of a RUN_FINISHED event as all that is pending. After attaching, an answer whose
  // interrupt is still there never arrived, and goes out again.
  void takeInterrupts(JsonView finished, bool attached, std::int64_t now);
  // Shows the outcome of each card whose call has a result, and refreshes the page after a write. A call that
  // has just ended counts even without a card, since it may have been approved before a reload.
  void settle(const ToolCall* justEnded = nullptr);
  void expire(std::int64_t now);

  // Records the user's answer. Edits that the schema refuses leave the card open, and it shows the cause.
  void decide(const Decision& decision, std::int64_t now);
  // Shows all pending cards as being declined, since the server declines them when a new message arrives.
  void declinePending();
  // Discards answers that have no result yet, and opens their cards again.
  void reopen(Answers discarded);

  // Returns the `resume` of the next run. `cancelOthers` closes the interrupts that the user has not
  // answered.
  Json takeAnswers(bool cancelOthers);
  [[nodiscard]] bool hasPending() const;
  [[nodiscard]] bool hasAnswers() const;
  // Returns true while the server holds a call, even if its card has expired.
  [[nodiscard]] bool waiting() const { return !open_.empty(); }

 private:
  struct OpenApproval {
    Json interrupt;
    ApprovalState state = ApprovalState::pending;
    // The deadline is in milliseconds since 1970, by the browser's clock.
    std::optional<std::int64_t> deadline;
    // The answer is the payload to resume with, and is null until the user has decided.
    Json answer;
    bool sent = false;

    [[nodiscard]] std::string_view id() const { return interrupt["id"].string(); }
    [[nodiscard]] JsonView editSchema() const {
      return interrupt["responseSchema"]["properties"]["editedArgs"];
    }
  };

  OpenApproval* find(std::string_view id);
  ToolCall* callOf(const OpenApproval& approval);
  Json argumentsOf(const OpenApproval& approval);
  void showCard(const OpenApproval& approval);
  void setState(OpenApproval& approval, ApprovalState state, const Error* error = nullptr);
  Result<Json> readAnswer(const OpenApproval& approval, const Decision& decision);

  Commands& commands_;
  Transcript& transcript_;
  // An approval stays here until its call has a result, or the server no longer holds it.
  std::vector<OpenApproval> open_;
};

}  // namespace mcpstack::session
