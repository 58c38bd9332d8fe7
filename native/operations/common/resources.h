#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/overviews.h"

namespace mcpstack::operations {

// The organization's servers, agents and Gateways, with the built-in ones.
std::vector<views::Resource> resourcesOf(const Context& context);

// Fails if a filter's id is given, and is not that of one of those.
Result<> checkFilter(const Context& context, ObjectType type, const std::optional<std::string>& id);

}  // namespace mcpstack::operations
