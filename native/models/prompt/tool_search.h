#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::models {

// Splits text into singular lower-case words, so that "listPets" gives "list" and "pet".
std::vector<std::string> searchWords(std::string_view text);

// Returns the tools whose names and descriptions best fit the query, best first. A rare word counts for more.
std::vector<const Tool*> searchTools(const std::vector<const Tool*>& tools, std::string_view query,
                                     std::size_t limit);

}  // namespace mcpstack::models
