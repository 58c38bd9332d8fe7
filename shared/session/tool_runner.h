#pragma once

#include "shared/session/cards.h"
#include "shared/session/host_page.h"

namespace mcpstack::session {

// Runs frontend calls one at a time, in the order that the model made them. Each runs at most once and gets
// exactly one result, which stays in the ledger until the server is known to have it.
class ToolRunner {
 public:
  static constexpr std::int64_t timeoutMs = 30'000;

  ToolRunner(Commands& commands, Transcript& transcript, HostPage& page)
      : commands_(commands), transcript_(transcript), page_(page), cards_(commands, page) {}

  // Queues the calls that a finished run left to the browser. `listed` narrows them down, if it exists.
  void queuePending(JsonView listed);
  [[nodiscard]] bool hasQueued() const { return !queue_.empty(); }
  // Runs queued calls until one has to wait for the host.
  void run(std::int64_t now);
  // The host's answer, with JSON text or an error. A late one is ignored.
  void finish(std::string_view callId, Result<std::string> outcome, std::int64_t now);
  void timeOut(std::int64_t now);
  // Answers the running call and the queued ones as cancelled.
  void cancel(std::int64_t now);
  // Cancels the calls of a run that never finished, which the end of a later one would otherwise set off.
  void cancelLeftOver(std::int64_t now);
  [[nodiscard]] bool busy() const { return running_.has_value(); }

  // True while a destructive call waits for the user.
  [[nodiscard]] bool confirming() const { return running_ && running_->unconfirmed; }
  // {id, approved, reason?}. False if the decision is about something else.
  bool decide(JsonView decision, std::int64_t now);

  void loadMore(std::string_view tableId);
  void takePage(JsonView answer, std::int64_t now);

  // Tool messages by call id. It survives a reload.
  [[nodiscard]] const Json& ledger() const { return ledger_; }
  void restoreLedger(JsonView saved);
  void clearLedger() { ledger_ = Json::object(); }
  // After a snapshot: forgets the results that the server has, and shows the others and all cards again.
  void reconcile();

 private:
  struct Running {
    std::string callId;
    std::int64_t startedAt = 0;
    // The route on screen when it began, and the one that it opens, if any.
    std::string routeBefore;
    std::string destination;
    bool unconfirmed = false;
  };

  // Nothing while the host is at work.
  using Started = std::optional<std::string>;
  void launch(ToolCall& call, bool confirmed, std::int64_t now);
  Result<Started> start(ToolCall& call, bool confirmed);
  void askToConfirm(ToolCall& call, JsonView arguments);
  void confirm(bool approved, std::string_view reason, std::int64_t now);
  Result<Started> startClientOperation(const ToolCall& call, JsonView arguments);
  void abandon(Error reason, std::int64_t now);
  void record(std::string_view callId, const Result<std::string>& outcome);

  Commands& commands_;
  Transcript& transcript_;
  HostPage& page_;
  Cards cards_;
  std::vector<std::string> queue_;
  std::optional<Running> running_;
  Json ledger_ = Json::object();
};

}  // namespace mcpstack::session
