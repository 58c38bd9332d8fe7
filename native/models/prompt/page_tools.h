#pragma once

#include <vector>

#include "shared/core/json.h"

namespace mcpstack::models {

bool isToolOfEveryPage(std::string_view name);
// Names the further server tools that the operator is offered on the dashboard page that `context` describes.
std::vector<std::string> toolsOfPage(JsonView context);

}  // namespace mcpstack::models
