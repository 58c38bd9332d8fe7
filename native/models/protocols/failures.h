#pragma once

#include "native/base/headers.h"
#include "native/models/protocols/exchange.h"

// What a user is told when a model's provider fails, and whether another try can help.
namespace mcpstack::models {

ProviderFailure lastingFailure(std::string message);
ProviderFailure passingFailure(std::string message);
ProviderFailure causedBy(ProviderFailure::Cause cause, ProviderFailure failure);
ProviderFailure contextOverflow();
ProviderFailure lengthLimit();
ProviderFailure brokenOff();
ProviderFailure filtered();
// The model stopped for a reason that is none of the above, and no proper end either.
ProviderFailure stoppedEarly(std::string_view reason);

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> phrases);

// No complete answer arrived.
ProviderFailure transportFailure(const Failure& failure);

// The provider answered with an error. `status` is 0 if the error came under HTTP 200. The key is removed
// from whatever is repeated of `body`.
ProviderFailure reportedFailure(int status, JsonView body, std::string_view apiKey);

// Applies x-should-retry, retry-after-ms and Retry-After.
void takeRetryAdvice(ProviderFailure& failure, const Headers& headers, Instant now);

}  // namespace mcpstack::models
