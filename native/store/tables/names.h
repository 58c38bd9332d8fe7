#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// Returns the name of the server, agent, user or other object with this id, or nothing if it does not exist.
std::optional<std::string> findName(const Sql& sql, std::string_view id);

// Like findName, but a deleted object gets its last name from the audit log, followed by "(deleted)".
std::string displayName(const Sql& sql, std::string_view id);

}  // namespace mcpstack::store
