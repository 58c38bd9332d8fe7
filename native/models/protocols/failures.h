#pragma once

#include "native/base/headers.h"
#include "native/models/protocols/exchange.h"

// These functions make the failures of a model's provider: what the user is told, and whether a retry can
// help.
namespace mcpstack::models {

ProviderFailure permanentFailure(std::string message);
ProviderFailure transientFailure(std::string message);
ProviderFailure causedBy(ProviderFailure::Cause cause, ProviderFailure failure);
ProviderFailure contextOverflow();
ProviderFailure lengthLimitReached();
ProviderFailure incompleteStream();
ProviderFailure contentFiltered();
// Makes the failure for a model that stopped early for any other reason.
ProviderFailure stoppedEarly(std::string_view reason);

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> phrases);
// Whether the provider refused the thinking that the model itself wrote in an earlier step.
bool refusesReasoning(const ProviderFailure& failure);

// Makes the failure for a request that got no complete HTTP response.
ProviderFailure transportFailure(const Failure& failure);

// Makes the failure for an error that the provider sent. `status` is 0 if the error came under HTTP 200. The
// key is removed from whatever is quoted of `body`.
ProviderFailure reportedFailure(int status, JsonView body, std::string_view apiKey);

// Applies the headers x-should-retry, retry-after-ms and Retry-After.
void takeRetryAdvice(ProviderFailure& failure, const Headers& headers, Instant now);

}  // namespace mcpstack::models
