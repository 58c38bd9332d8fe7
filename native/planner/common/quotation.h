#pragma once

#include <span>

#include "native/docs/markdown.h"

namespace mcpstack::planner {

// Returns about `budget` bytes of Markdown that leads with the best of a section's passages, and has what
// they need to make sense: a table's head, the code that a sentence introduces, all the steps of a procedure.
// `best` holds positions in `passages`. Without any, the quotation starts at the top.
std::string quotePassages(std::span<const docs::Node> passages, std::span<const std::size_t> best,
                          std::size_t budget);

}  // namespace mcpstack::planner
