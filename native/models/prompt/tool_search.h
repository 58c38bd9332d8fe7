#pragma once

#include <vector>

#include "native/tools/tool.h"

namespace mcpstack::models {

// "list" and "pet" for "listPets": in lower case, and singular.
std::vector<std::string> searchWords(std::string_view text);

// The tools whose names and descriptions best fit the words, best first. A rare word counts for more.
std::vector<const Tool*> searchTools(const std::vector<const Tool*>& tools, std::string_view query,
                                     std::size_t limit);

}  // namespace mcpstack::models
