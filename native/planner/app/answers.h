#pragma once

#include "native/planner/app/decision.h"

// Reads a message as the answer to a question that the planner asked.
namespace mcpstack::planner::app {

// Applies a message to the question that was asked about the errand. False if it does not answer it.
// `clauses` are the same words, read as a request.
bool takeAnswer(Errand& errand, const Decision& asked, Words words, const std::optional<Clauses>& clauses,
                const Memory& memory);

// "No", "never mind" and the like.
bool isRefusal(const Words& words);
bool isThanks(const Words& words);

}  // namespace mcpstack::planner::app
