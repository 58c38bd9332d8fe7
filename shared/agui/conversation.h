#pragma once

#include "shared/agui/events.h"

namespace mcpstack::agui {

// The messages and state that a stream of events adds up to. A server that stores nothing needs both again
// with each run.
class Conversation {
 public:
  // False of a patch that does not apply, which changes nothing.
  bool apply(const Event& event);

  // Does nothing if a message has that id already. A tool's result goes next to its call.
  void add(JsonView message);
  void remove(std::string_view messageId);
  void dropAfter(std::string_view messageId);
  // Updates by id, keeps the existing order, appends new ids and drops the others.
  void takeSnapshot(JsonView messages);
  void setState(JsonView state) { state_ = state; }

  [[nodiscard]] Json messages() const;
  [[nodiscard]] const Json& state() const { return state_; }

 private:
  // A message, or one of the calls that follow their message.
  struct Part {
    std::string id;
    bool isCall = false;
    Json fields;
    // What has been streamed: content or arguments. It grows in place, so a delta costs only its own length.
    std::optional<std::string> text;
  };

  Part* find(std::string_view id, bool isCall);
  // The position after `part`, the calls that follow it and, if asked, the results that follow those.
  std::size_t endOf(const Part* part, bool withResults) const;
  Part& insert(std::size_t position, Json fields, bool isCall);
  void insertMessage(std::size_t position, JsonView message);
  Part& openMessage(std::string_view id, std::string_view role, JsonView event);
  Part& openCall(const Event& event);
  bool applyActivity(const Event& event);

  std::vector<Part> parts_;
  Json state_ = Json::object();
};

}  // namespace mcpstack::agui
