#pragma once

#include "native/planner/operator/plans/plans.h"

// Which plan answers which request. In each table, the first row that fits is taken.
namespace mcpstack::planner {

struct Reading {
  Pattern pattern;
  Plan plan;
};

struct Change {
  Pattern pattern;
  // Null for what the operator leaves to a person.
  Plan plan;
  // With a plan, the section of the manual that explains the change. Without one, Markdown that says
  // where a person can make it.
  std::string_view words;
  // A person makes it on the resource's own page.
  bool isOnOwnPage = false;
};

// Requests that use a verb of change, but ask about something else: "who renamed it?"
std::span<const Reading> questionsAboutChanges();
std::span<const Change> changes();
std::span<const Reading> readings();
// For a request that no reading fits. A guess never changes or opens anything.
std::span<const Reading> guesses();

// Completes a request that leaves its topic to the page, as "any errors?" on Deployments does.
void addTopicOfPage(Task& task);

}  // namespace mcpstack::planner
