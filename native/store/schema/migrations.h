#pragma once

#include "native/store/engine/sql.h"

// A database's format is the number of files from migrations/ that it has run.
namespace mcpstack::store {

// Throws StoreError, and leaves the files unchanged, if a newer release has written the database.
void refuseNewerFormat(const std::shared_ptr<Connection>& connection);
// Runs the missing migrations in one transaction.
void migrate(const std::shared_ptr<Connection>& connection);

}  // namespace mcpstack::store
