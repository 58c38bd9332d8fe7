#pragma once

#include <optional>

#include "native/planner/app/ability.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {

// A call that has been made, and what came of it.
struct Outcome {
  // Null for a renderer, and for a tool that is no longer offered.
  const Ability* ability = nullptr;
  std::string toolName;
  Json arguments;
  // A result that is not JSON is a string, and so is a failure.
  Json result;
  bool failed = false;
};

// The list that a result is, or wraps. Absent when the result is one record.
JsonView rowsIn(JsonView result);
// The member that identifies a record, and the one that a person would call it by. Either may be "".
std::string_view idKeyOf(JsonView record);
std::string_view labelKeyOf(JsonView record);
// A string as it stands, and anything else as JSON.
std::string plainText(JsonView value);

struct Known {
  Json id;
  std::string label;
};

// What is known apart from the request: the screen, and the calls so far.
struct Memory {
  JsonView appContext;
  Instant now;
  // Oldest first.
  std::vector<const Outcome*> past;
  // The latest call took its subject from the screen, or put it there. If they differ now, the user has moved
  // on.
  bool lastFollowedScreen = false;

  [[nodiscard]] const Ability* lastAbility() const { return past.empty() ? nullptr : past.back()->ability; }
  // The value that the app's context holds for a parameter.
  [[nodiscard]] JsonView onScreen(const Parameter& parameter) const;
  [[nodiscard]] bool isOnScreen(std::string_view id) const;
  // The thing that the latest call was about.
  [[nodiscard]] JsonView lastMentioned(const Parameter& id) const;
  // The things of that kind that were last listed, in the chat or else on screen.
  [[nodiscard]] std::vector<Known> listed(const Parameter& id) const;
  // Text that waits in the page to be saved.
  [[nodiscard]] std::string_view draft() const;
};

}  // namespace mcpstack::planner::app
