#pragma once

#include "native/planner/operator/language/tokens.h"
#include "native/planner/operator/resources.h"

// Finds the names of real resources and tools among a request's words.
namespace mcpstack::planner {

struct Mention {
  // Null for a tool.
  const Kind* kind = nullptr;
  // More than one if the words fit several equally well.
  Items candidates;
  // The position of its first word.
  std::size_t at = 0;
  Source source = Source::request;
  // It follows "not" or "except".
  bool excluded = false;
  // Only one word of the name is there, and not as it is spelt.
  bool faint = false;
};

using Mentions = std::vector<Mention>;

struct Catalogue {
  const Kind* kind = nullptr;
  Items items;
};

// Matches ids, whole names, parts of names and typos. Marks the tokens that it uses as taken.
Mentions takeResourceNames(Tokens& tokens, const std::vector<Catalogue>& catalogues);

// Matches whole names only, however they are spaced or inflected: "createOrder", "order creation".
// The word at `verbAt` is never part of one.
Mentions takeToolNames(Tokens& tokens, const Items& tools, std::size_t verbAt);

// The tools whose names hold all of the words.
Items toolsWithWords(const Items& tools, const std::vector<std::string>& words);

}  // namespace mcpstack::planner
