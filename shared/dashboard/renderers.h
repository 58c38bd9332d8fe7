#pragma once

#include "shared/dashboard/client_tools.h"

// The names of the tools that put a card in the chat. Their arguments are the records in render_specs.h.
namespace mcpstack::dashboard {

constexpr std::string_view listRenderer = "renderPaginatedResourceList";
constexpr std::string_view insightRenderer = "renderOperationsInsight";
constexpr std::string_view chartRenderer = "renderOperationsChart";

// Returns what the chat calls a render tool, such as "Show a table". Any other tool has an empty label.
std::string_view rendererLabel(std::string_view toolName);

}  // namespace mcpstack::dashboard
