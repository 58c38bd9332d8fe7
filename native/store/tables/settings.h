#pragma once

#include "native/store/engine/sql.h"

// Named values that belong to the installation as a whole.
namespace mcpstack::store {

std::optional<std::string> findSetting(const Sql& sql, std::string_view name);
void saveSetting(Transaction& transaction, std::string_view name, std::string_view value);

}  // namespace mcpstack::store
