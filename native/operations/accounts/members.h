#pragma once

#include "native/operations/framework/operation.h"
#include "native/operations/views/accounts.h"

namespace mcpstack::operations {

// Lists the members of the call's organization, in the order that they joined.
std::vector<views::Member> membersOf(const Context& context);
Result<views::Member> findMember(const Context& context, const std::string& userId);

}  // namespace mcpstack::operations
