#pragma once

#include "native/operations/framework/registry.h"

namespace mcpstack::demo {

// The accounts and suggestions that the sign-in page and the sidebar offer.
views::Demo describeDemo(const std::string& samplesOrigin);

// Fills an empty database, and gives true. On a later start it only follows the sample APIs to their port.
// A database with anyone else's data is refused.
Result<bool> seed(const operations::Registry& registry, const std::string& samplesOrigin);

}  // namespace mcpstack::demo
