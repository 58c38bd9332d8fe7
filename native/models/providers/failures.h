#pragma once

#include "native/base/headers.h"
#include "native/models/providers/exchange.h"

// What a user is told when a model's provider fails, and whether another try can help.
namespace mcpstack::models {

ProviderFailure lastingFailure(std::string message);
ProviderFailure passingFailure(std::string message);
ProviderFailure contextOverflow();
ProviderFailure lengthLimit();
ProviderFailure brokenOff();

// No complete answer arrived.
ProviderFailure transportFailure(const Failure& failure);

// The provider answered with an error. `status` is 0 if the error came under HTTP 200. The key is removed
// from whatever is repeated of `body`.
ProviderFailure reportedFailure(int status, JsonView body, std::string_view apiKey);

// Applies x-should-retry, retry-after-ms and Retry-After.
void takeRetryAdvice(ProviderFailure& failure, const Headers& headers, Instant now);

}  // namespace mcpstack::models
