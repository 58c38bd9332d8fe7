#pragma once

#include "native/base/failure.h"
#include "shared/core/json.h"

// What a user is told when a model's provider fails.
namespace mcpstack::models {

// No complete answer arrived.
Error transportError(const Failure& failure);

// The provider answered with an error. `status` is 0 if the error came within a stream. The key is
// removed from whatever is repeated of `body`.
Error providerError(int status, JsonView body, std::string_view apiKey);

}  // namespace mcpstack::models
