#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/overviews.h"

namespace mcpstack::operations {

// Lists the organization's servers, agents and Gateways, including the built-in ones.
std::vector<views::Resource> resourcesOf(const Context& context);

// Checks an optional filter argument. Fails with not_found if `id` is no such resource of the organization.
Result<> checkFilter(const Context& context, ObjectType type, const std::optional<std::string>& id);

}  // namespace mcpstack::operations
