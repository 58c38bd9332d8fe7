#pragma once

#include "native/planner/operator/plans/plans.h"

// These tables say which plan answers which request. In each, the first row that fits is taken.
namespace mcpstack::planner {

struct ReadRule {
  Pattern pattern;
  Plan plan;
};

struct ChangeRule {
  Pattern pattern;
  // The plan is null for a change that the operator leaves to a person.
  Plan plan;
  // With a plan, this is the section of the manual that explains the change. Without one, it is
  // Markdown that says where a person can make it.
  std::string_view explanation;
  // Whether a person makes the change on the resource's own page.
  bool isOnOwnPage = false;
};

// Returns the rules for requests that use a verb of change but ask about something else, such as "who renamed
// it?".
std::span<const ReadRule> questionsAboutChanges();
std::span<const ChangeRule> changeRules();
std::span<const ReadRule> readRules();
// Returns the rules for a request that no read rule fits. A guess never changes or opens anything.
std::span<const ReadRule> guessRules();

// Completes a request that leaves its topic to the page, as "any errors?" on Deployments does.
void addTopicOfPage(Task& task);

}  // namespace mcpstack::planner
