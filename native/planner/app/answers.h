#pragma once

#include "native/planner/app/decision.h"

namespace mcpstack::planner::app {

// Applies a message as the answer to the question that was asked about the request. Returns false if it is
// not an answer. `clauses` are the same words, parsed as a new request.
bool takeAnswer(PendingRequest& request, const Decision& asked, Words words,
                const std::optional<Clauses>& clauses, const Memory& memory);

// Whether the words say only "no", "never mind" or the like.
bool isRefusal(const Words& words);
bool isThanks(const Words& words);

}  // namespace mcpstack::planner::app
