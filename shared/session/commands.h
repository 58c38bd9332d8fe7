#pragma once

#include "shared/session/protocol/effects.h"
#include "shared/session/protocol/patches.h"

namespace mcpstack::session {

// Only a record that is in one of the protocol's lists can be sent, because TypeScript knows no others.
template <class T>
concept Command = Effects::contains<T> || EntryPatches::contains<T> || ChatPatches::contains<T> ||
                  isInstanceOf<T, ShowCard>;

// Returns true or nothing, for a command's flag that is left out unless it is set.
inline std::optional<bool> trueOrAbsent(bool flag) {
  return flag ? std::optional(true) : std::nullopt;
}

inline std::optional<std::string_view> absentIfEmpty(std::string_view text) {
  return text.empty() ? std::nullopt : std::optional(text);
}

// Collects what the host must do, in order, as a JSON array of objects with a `type`. A number that
// JavaScript would round is written as a string.
class Commands {
 public:
  template <Command T>
  void add(const T& command) {
    write(T::type, toJson(command));
  }

  // Adds the command only if it differs from `last`, which then holds it for the next comparison.
  template <Command T>
  void addIfChanged(const T& command, Json& last) {
    writeIfChanged(T::type, toJson(command), last);
  }

  // Adds an AppendText. Deltas that follow each other in one message become a single command.
  void appendText(std::string_view messageId, std::string_view delta);

  // Returns the array of all commands since the last call.
  std::string take();

 private:
  void write(const std::string_view& type, const Json& fields);
  void writeIfChanged(const std::string_view& type, Json fields, Json& last);
  void flushText();

  std::string written_;
  std::string textId_;
  std::string text_;
};

}  // namespace mcpstack::session
