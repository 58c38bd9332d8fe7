#pragma once

#include "native/models/model.h"

// The text of a prompt, as any provider is sent it.
namespace mcpstack::models {

inline constexpr std::size_t maxToolResultBytes = 24'000;

// A tool's result, cut with a note if it is too long.
std::string toolResultText(const Message& message);

// The user's words, preceded by the page that they are looking at.
std::string withPageContext(std::string_view words, JsonView context);

}  // namespace mcpstack::models
