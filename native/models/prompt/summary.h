#pragma once

#include "native/models/prompt/results.h"

namespace mcpstack::models {

// A result up to this size goes to the model whole.
inline constexpr std::size_t wholeResultBytes = 4000;

// A copy in which each long list has become its length, its first rows and figures about all of them.
Json summarize(JsonView value);

// What a model reads of a result: a summary if it is large, and at most about `maxBytes` of anything. A
// result that was shortened has its name in it, as has one with rows if `namesRows`.
std::string resultText(const NamedResult& result, std::size_t maxBytes, bool namesRows);

// Up to `maxBytes` from `offset` on, and a note on how to read the rest.
std::string excerptOf(const NamedResult& result, std::size_t offset, std::size_t maxBytes);

}  // namespace mcpstack::models
