#include "shared/session/outbox.h"

#include "shared/core/text.h"

namespace mcpstack::session {

bool Outbox::queue(std::string_view id, std::string_view text) {
  if (countCharacters(text) > maxCharacters) {
    returnToDraft(text);
    return false;
  }
  queued_.push(Json::object({{"id", id}, {"role", "user"}, {"content", text}}));
  return true;
}

void Outbox::markSent(JsonView message) {
  transcript_.addMessage(message["id"].string(), "user", message["content"].string());
  sent_.push(message);
}

void Outbox::release() {
  const Json messages = std::exchange(queued_, Json::array());
  for (const JsonView message : messages.items()) {
    markSent(message);
  }
}

void Outbox::reconcile() {
  const Json messages = std::exchange(sent_, Json::array());
  for (const JsonView message : messages.items()) {
    if (!transcript_.hasMessage(message["id"].string())) markSent(message);
  }
}

void Outbox::returnToDraft(std::string_view text) {
  commands_.add(ReturnToDraft{text});
}

void Outbox::returnQueued() {
  const Json messages = std::exchange(queued_, Json::array());
  for (const JsonView message : messages.items()) {
    returnToDraft(message["content"].string());
  }
}

void Outbox::returnSent() {
  const Json messages = std::exchange(sent_, Json::array());
  for (const JsonView message : messages.items()) {
    transcript_.removeMessage(message["id"].string());
    returnToDraft(message["content"].string());
  }
}

void Outbox::restore(const SavedSession& saved) {
  if (saved.queued && saved.queued->isArray()) queued_ = *saved.queued;
  if (saved.sent && saved.sent->isArray()) sent_ = *saved.sent;
}

}  // namespace mcpstack::session
