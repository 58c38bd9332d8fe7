#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/organizations.h"

namespace mcpstack::operations {

// Describes what the caller may do in the call's organization, of which they must be a member.
views::Permissions permissionsOf(const Context& context);

}  // namespace mcpstack::operations
