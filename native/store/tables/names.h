#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// What people call the thing that has this id, of whatever kind it is. Nothing if it no longer exists.
std::optional<std::string> findName(const Sql& sql, std::string_view id);

// Never fails: what was deleted goes by its last name in the audit log, with "(deleted)" after it.
std::string displayName(const Sql& sql, std::string_view id);

}  // namespace mcpstack::store
