#pragma once

#include "native/tools/message.h"

// Weak models read a docs page and then fail to link it, which leaves a visitor nothing to check.
namespace mcpstack::models {

// Whether the model itself linked the page in the answer. A link in the appended reading list does not count.
bool citesPage(std::string_view answer, std::string_view url);

// Returns a line that links the pages read since the visitor last wrote, or "" if the answer cites one of
// them.
std::string readingList(const std::vector<const Message*>& messages, std::string_view answer);

}  // namespace mcpstack::models
