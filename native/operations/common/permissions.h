#pragma once

#include "native/operations/framework/operation.h"

// Permissions that the operations of several files require.
namespace mcpstack::operations {

inline constexpr Permission managesMembers{ObjectType::organization, Relation::can_manage_members};
inline constexpr Permission managesInstallation{ObjectType::installation, Relation::admin};

}  // namespace mcpstack::operations
