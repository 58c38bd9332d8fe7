#pragma once

#include "shared/core/json.h"

// Keeps a host's credentials and bulk data from reaching a model by accident. It knows the usual names and
// forms, and is no defense against a host that means to send them.
namespace mcpstack::session {

constexpr std::size_t maxContextBytes = 16'000;
constexpr std::size_t maxResultBytes = 64'000;

// Returns the members of `context` that may be sent. The reason for leaving out any other is added to
// `warning`.
Json sendableContext(JsonView context, std::string& warning);

// Checks that a tool's result, as JSON or as plain text, may be sent. Both the model and the developer see
// the error.
Result<> checkResult(std::string_view result);

}  // namespace mcpstack::session
