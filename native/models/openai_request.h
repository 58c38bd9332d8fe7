#pragma once

#include "native/models/model.h"

namespace mcpstack::models {

// The body of a streaming Chat Completions request.
Json chatRequest(std::string_view model, const Prompt& prompt);

}  // namespace mcpstack::models
