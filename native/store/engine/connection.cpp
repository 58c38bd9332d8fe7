#include "native/store/engine/connection.h"

#include <sqlite3.h>

#include "native/store/engine/sql.h"

namespace mcpstack::store {

void Connection::Release::operator()(sqlite3* handle) const {
  sqlite3_close_v2(handle);
}

void Connection::Release::operator()(sqlite3_stmt* statement) const {
  sqlite3_finalize(statement);
}

Connection::Connection(const std::filesystem::path& file) {
  // Memory statistics would put one lock around the allocations of all connections.
  [[maybe_unused]] static const int configured = sqlite3_config(SQLITE_CONFIG_MEMSTATUS, 0);

  constexpr int flags = SQLITE_OPEN_READWRITE | SQLITE_OPEN_CREATE | SQLITE_OPEN_NOMUTEX;
  if (sqlite3_open_v2(file.c_str(), std::out_ptr(handle_), flags, nullptr) != SQLITE_OK) {
    throw StoreError(sqlite3_errmsg(handle_.get()));
  }
  constexpr int lockWaitMs = 5000;
  sqlite3_busy_timeout(handle_.get(), lockWaitMs);
  // Otherwise some statements are planned again whenever a value is bound to them.
  sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_ENABLE_QPSG, 1, nullptr);
}

sqlite3_stmt* Connection::prepare(std::string_view sql) {
  if (const auto known = statements_.find(sql); known != statements_.end()) return known->second.get();
  sqlite3_stmt* statement = nullptr;
  if (sqlite3_prepare_v3(handle_.get(), sql.data(), static_cast<int>(sql.size()), SQLITE_PREPARE_PERSISTENT,
                         &statement, nullptr) != SQLITE_OK) {
    throw StoreError(sqlite3_errmsg(handle_.get()));
  }
  statements_.emplace(sql, statement);
  return statement;
}

void Connection::runScript(const std::string& sql) {
  if (sqlite3_exec(handle_.get(), sql.c_str(), nullptr, nullptr, nullptr) != SQLITE_OK) {
    throw StoreError(sqlite3_errmsg(handle_.get()));
  }
}

void Connection::leaveFilesUntouched() {
  const char* log = sqlite3_filename_wal(sqlite3_db_filename(handle_.get(), "main"));
  // An empty log is one that this connection made, and should remove.
  if (std::error_code error; std::filesystem::is_empty(log, error)) return;
  sqlite3_db_config(handle_.get(), SQLITE_DBCONFIG_NO_CKPT_ON_CLOSE, 1, nullptr);
}

bool Connection::inTransaction() const {
  return sqlite3_get_autocommit(handle_.get()) == 0;
}

}  // namespace mcpstack::store
