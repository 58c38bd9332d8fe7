#pragma once

#include "native/operations/framework/operation.h"

namespace mcpstack::operations {

inline constexpr Need managesMembers{ObjectType::organization, Relation::can_manage_members};

// In the context's organization.
std::vector<views::Member> membersOf(const Context& context);
Result<views::Member> findMember(const Context& context, const std::string& userId);

}  // namespace mcpstack::operations
