#pragma once

#include "native/operations/operation.h"
#include "native/operations/views/overviews.h"

namespace mcpstack::operations {

// The organization's servers, agents and Gateways, with the built-in ones.
std::vector<views::Resource> resourcesOf(const Context& context);

}  // namespace mcpstack::operations
