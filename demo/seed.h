#pragma once

#include "native/operations/framework/registry.h"

namespace mcpstack::demo {

// Returns the accounts and suggestions that the sign-in page and the sidebar offer.
views::Demo describeDemo(const std::string& samplesOrigin);

// Fills an empty database and returns true. On a later start it only points the servers at the sample APIs'
// current port. A database with any other data is refused.
Result<bool> seed(const operations::Registry& registry, const std::string& samplesOrigin);

}  // namespace mcpstack::demo
