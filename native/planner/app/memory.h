#pragma once

#include <deque>

#include "native/planner/app/records.h"
#include "native/planner/common/transcript.h"
#include "shared/core/time.h"

namespace mcpstack::planner::app {

// A call that has been made, and what came of it. It holds views of itself, and so stays where it is made.
struct Outcome {
  Outcome(const Ability* ability, const AnsweredCall& answered);
  Outcome(const Outcome&) = delete;

  // Null for a tool that is no longer offered.
  const Ability* ability;
  std::string_view toolName;
  Json arguments;
  // A result that is not JSON is a string, and so is a failure.
  Json result;
  bool failed;
  Listing listing;
  // The id of the one record that it gave, if it gave one.
  JsonView subject;
};

// What is known apart from the request: the screen, and the calls so far.
class Memory {
 public:
  // `context` is the prompt's.
  explicit Memory(JsonView context);

  const Instant now;
  // The latest call took its subject from the screen, or put it there. If they differ now, the user has moved
  // on.
  bool lastFollowedScreen = false;

  void remember(const Outcome& outcome);

  [[nodiscard]] const Ability* lastAbility() const {
    return past_.empty() ? nullptr : past_.front()->ability;
  }
  // What a message may be about without saying so.
  [[nodiscard]] Roots hints() const;
  // The value that the app's context holds for a parameter.
  [[nodiscard]] JsonView onScreen(const Parameter& parameter) const;
  [[nodiscard]] bool isOnScreen(std::string_view id) const;
  // The thing that the latest call was about.
  [[nodiscard]] JsonView lastMentioned(const Parameter& id) const;
  // The things of that kind that were last listed, in the chat or else on screen.
  [[nodiscard]] const Listing& listed(const Parameter& id) const;
  // Text that waits in the page to be saved.
  [[nodiscard]] std::string_view draft() const;

 private:
  // A member of the app's context.
  struct Shown {
    Shown(std::string_view key, JsonView value);
    [[nodiscard]] bool isCurrent(const Parameter& parameter) const;

    JsonView value;
    JsonView ownId;
    Listing listing;
    std::string squashedKey;
    Roots roots;
    // Those of them that name a thing: "order" of `selectedOrderId`.
    std::vector<std::string> thing;
  };

  void addTexts(JsonView value);

  std::vector<Shown> screen_;
  // In lower case.
  std::set<std::string> textsOnScreen_;
  // Latest first.
  std::deque<const Outcome*> past_;
  Listing nothing_;
};

}  // namespace mcpstack::planner::app
