#pragma once

#include <map>
#include <vector>

#include "shared/agui/events.h"

namespace mcpstack::agui {

// The messages and state that a stream of events adds up to. A server that stores nothing needs both again
// with each run.
class Conversation {
 public:
  // Adds an event to the conversation. Returns false, and changes nothing, if its patch does not apply.
  bool apply(const Event& event);

  // Adds a message, unless one has that id already. A tool's result goes next to its call.
  void add(JsonView message);
  void remove(std::string_view messageId);
  void dropAfter(std::string_view messageId);
  // Updates by id, keeps the existing order, appends new ids and drops the others.
  void takeSnapshot(JsonView messages);
  void setState(JsonView state) { state_ = state; }

  [[nodiscard]] Json messages() const;
  [[nodiscard]] const Json& state() const { return state_; }

 private:
  // A message or a call. Parts name each other by their positions in `parts_`, which never change.
  struct Part {
    Json fields;
    // The streamed content or arguments grow in place, so a delta costs only its own length.
    std::optional<std::string> text;
    // These members came with later events, and override the metadata in `fields`.
    std::map<std::string, Json> metadata;
    // A call or a result is listed with the message at this position. Any other message names itself.
    std::size_t leader = 0;
    std::vector<std::size_t> calls;
    std::vector<std::size_t> results;

    [[nodiscard]] Json fieldsWithMetadata() const;
  };

  Part* find(std::string_view id, bool isCall);
  Part& store(Json fields, bool isCall, std::size_t leader);
  // Puts a message last or, if it answers a call, after the other results of that call's message.
  Part& addMessage(JsonView message, const Part* call = nullptr);
  Part& addCall(std::size_t message, JsonView call);
  // Returns all messages and empties the conversation.
  Json takeMessages();
  Part& openMessage(std::string_view id, std::string_view role, JsonView event);
  Part& openCall(const Event& event);
  bool applyActivity(const Event& event);
  [[nodiscard]] Json describe(const Part& message) const;

  std::vector<Part> parts_;
  std::map<std::string, std::size_t> messageAt_;
  std::map<std::string, std::size_t> callAt_;
  std::size_t lastLeader_ = 0;
  Json state_ = Json::object();
};

}  // namespace mcpstack::agui
