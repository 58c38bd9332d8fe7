#pragma once

#include "shared/session/transcript.h"

namespace mcpstack::session {

// What the user has said and the server is not known to have. It survives a reload. A message is queued
// while a turn is going on, and then sent until a run finishes or a snapshot holds it.
class Outbox {
 public:
  static constexpr std::size_t maxCharacters = 32'000;

  Outbox(Commands& commands, Transcript& transcript) : commands_(commands), transcript_(transcript) {}

  // False if the text is too long, and has gone back to the draft.
  bool queue(std::string_view id, std::string_view text);
  // Moves the queue into the transcript.
  void release();
  void acknowledge() { sent_ = Json::array(); }
  // After a snapshot: forgets what it holds, and shows the rest again.
  void reconcile();

  // Both put the text back in the draft.
  void returnQueued();
  void returnSent();

  // Arrays of AG-UI messages.
  [[nodiscard]] const Json& queued() const { return queued_; }
  [[nodiscard]] const Json& sent() const { return sent_; }
  void restore(JsonView saved);

 private:
  void returnToDraft(std::string_view text);
  void markSent(JsonView message);

  Commands& commands_;
  Transcript& transcript_;
  Json queued_ = Json::array();
  Json sent_ = Json::array();
};

}  // namespace mcpstack::session
