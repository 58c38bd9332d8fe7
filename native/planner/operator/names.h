#pragma once

#include "native/planner/operator/language/tokens.h"
#include "native/planner/operator/resources.h"

// The functions here find the names of real resources and tools among a request's words.
namespace mcpstack::planner {

struct Mention {
  // The kind is null for a tool.
  const Kind* kind = nullptr;
  // There is more than one candidate if the words fit several equally well.
  Items candidates;
  // The position of the name's first word.
  std::size_t at = 0;
  Source source = Source::request;
  // Whether the name follows "not" or "except".
  bool excluded = false;
  // Whether only one word of the name was given, and not in its exact spelling.
  bool isWeakMatch = false;
};

using Mentions = std::vector<Mention>;

struct ResourceList {
  const Kind* kind = nullptr;
  Items items;
};

// Matches ids, whole names, parts of names and typos. Marks the tokens that it uses as taken.
Mentions takeResourceNames(Tokens& tokens, const std::vector<ResourceList>& lists);

// Matches whole names only, however they are spaced or inflected: "createOrder", "order creation".
// The word at `verbAt` is never part of one.
Mentions takeToolNames(Tokens& tokens, const Items& tools, std::size_t verbAt);

// Returns the tools whose names have all of the words.
Items toolsWithWords(const Items& tools, const std::vector<std::string>& words);

}  // namespace mcpstack::planner
