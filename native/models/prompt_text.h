#pragma once

#include "native/models/model.h"

// The text of a prompt, as any provider is sent it.
namespace mcpstack::models {

inline constexpr std::size_t maxToolResultBytes = 24'000;

// The messages as they are sent, so that no thread outgrows the model. A long tool result is cut, with a
// note. Past a budget, older results become a note alone, and then the oldest whole turns are left out.
std::vector<Message> fitHistory(const std::vector<const Message*>& messages);

// The user's words, preceded by the page that they are looking at.
std::string withPageContext(std::string_view words, JsonView context);

}  // namespace mcpstack::models
