#pragma once

#include "shared/session/transcript.h"

namespace mcpstack::session {

// Holds the user's messages that the server is not known to have, also across a reload. A message is queued
// while a turn is going on. It then counts as sent until a run finishes or a snapshot holds it.
class Outbox {
 public:
  static constexpr std::size_t maxCharacters = 32'000;

  Outbox(Commands& commands, Transcript& transcript) : commands_(commands), transcript_(transcript) {}

  // Queues a message. If its text is too long, this puts it back in the draft and returns false.
  bool queue(std::string_view id, std::string_view text);
  // Marks the queued messages as sent, and shows them in the transcript.
  void release();
  void acknowledge() { sent_ = Json::array(); }
  // Forgets the sent messages that a new snapshot holds, and shows the others again.
  void reconcile();

  // The next two methods withdraw messages, and put their text back in the draft.
  void returnQueued();
  void returnSent();

  // queued() and sent() return arrays of AG-UI messages.
  [[nodiscard]] const Json& queued() const { return queued_; }
  [[nodiscard]] const Json& sent() const { return sent_; }
  void restore(const SavedSession& saved);

 private:
  void returnToDraft(std::string_view text);
  void markSent(JsonView message);

  Commands& commands_;
  Transcript& transcript_;
  Json queued_ = Json::array();
  Json sent_ = Json::array();
};

}  // namespace mcpstack::session
