#pragma once

#include <set>
#include <span>

#include "native/store/engine/database.h"
#include "native/store/tables/messages.h"
#include "native/store/tables/threads.h"

namespace mcpstack::agent {

using store::StoredMessage;

// A copy of a thread's stored messages. It only ever learns of a message from the database, so nothing is
// shown that a crash could lose.
class Transcript {
 public:
  explicit Transcript(std::string threadId) : threadId_(std::move(threadId)) {}
  // Only the latest step. That is enough to tell what the thread waits for, since no step follows an open
  // call.
  static Transcript ofLastStep(const store::Sql& sql, std::string threadId);

  // Gives the messages stored since the last call. Earlier pointers into the transcript end here.
  std::span<const StoredMessage> catchUp(const store::Sql& sql);

  [[nodiscard]] const std::vector<StoredMessage>& messages() const { return messages_; }
  [[nodiscard]] std::int64_t lastSequence() const {
    return messages_.empty() ? 0 : *messages_.back().sequence;
  }
  [[nodiscard]] std::size_t bytes() const;
  [[nodiscard]] const ToolCall* findCall(std::string_view id) const;
  [[nodiscard]] bool isFrontendCall(std::string_view id) const;
  // The origins of the upstreams that its results came from.
  [[nodiscard]] std::set<std::string> sources() const;
  // Those without a result.
  [[nodiscard]] std::vector<ToolCall> openCalls() const;
  // Model steps since the user last wrote or decided. The first few that only load tools do not count.
  [[nodiscard]] int stepsOnItsOwn() const;
  // With each result moved next to its call, as providers require.
  [[nodiscard]] std::vector<const Message*> forModel() const;

  // Stores the page with the message that a model reads last, unless it is the page that the thread last had.
  void notePage(store::Database& database, JsonView context);

  // These make a message of this thread, without storing it.
  [[nodiscard]] StoredMessage compose(Speaker role, std::string content, Instant now) const;
  [[nodiscard]] StoredMessage composeResult(const std::string& callId, const Result<Content>& output,
                                            Instant now) const;

 private:
  std::string threadId_;
  std::vector<StoredMessage> messages_;
};

}  // namespace mcpstack::agent
