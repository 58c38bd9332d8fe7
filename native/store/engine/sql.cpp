#include "native/store/engine/sql.h"

#include <sqlite3.h>

#include "native/store/engine/connection.h"
#include "shared/core/text.h"

namespace mcpstack::store {

Statement::Statement(Connection& connection, std::string_view sql) : statement_(connection.prepare(sql)) {}

Statement::~Statement() {
  sqlite3_reset(statement_);
  sqlite3_clear_bindings(statement_);
}

bool Statement::step() {
  const int status = sqlite3_step(statement_);
  if (status != SQLITE_ROW && status != SQLITE_DONE) {
    throw StoreError(sqlite3_errmsg(sqlite3_db_handle(statement_)));
  }
  return status == SQLITE_ROW;
}

int Statement::changedRows() const {
  return sqlite3_changes(sqlite3_db_handle(statement_));
}

std::int64_t Statement::insertedId() const {
  return sqlite3_last_insert_rowid(sqlite3_db_handle(statement_));
}

void Statement::checkBound(int status) const {
  if (status != SQLITE_OK) throw StoreError(sqlite3_errmsg(sqlite3_db_handle(statement_)));
}

void Statement::bindNull() {
  checkBound(sqlite3_bind_null(statement_, ++bound_));
}

void Statement::bindText(std::string_view value) {
  const char* bytes = value.empty() ? "" : value.data();
  // NOLINTNEXTLINE(performance-no-int-to-ptr): that is how SQLITE_TRANSIENT is defined.
  checkBound(sqlite3_bind_text64(statement_, ++bound_, bytes, value.size(), SQLITE_TRANSIENT, SQLITE_UTF8));
}

void Statement::bindInteger(std::int64_t value) {
  checkBound(sqlite3_bind_int64(statement_, ++bound_, value));
}

void Statement::bindReal(double value) {
  checkBound(sqlite3_bind_double(statement_, ++bound_, value));
}

bool Statement::isNull(int column) const {
  return sqlite3_column_type(statement_, column) == SQLITE_NULL;
}

std::string_view Statement::text(int column) const {
  const auto* bytes = reinterpret_cast<const char*>(sqlite3_column_text(statement_, column));
  return {bytes ? bytes : "", static_cast<std::size_t>(sqlite3_column_bytes(statement_, column))};
}

std::int64_t Statement::integer(int column) const {
  return sqlite3_column_int64(statement_, column);
}

double Statement::real(int column) const {
  return sqlite3_column_double(statement_, column);
}

std::string Sql::selectSql(std::string_view fields, std::string_view from) {
  std::string sql;
  sql.reserve(std::string_view("SELECT  FROM ").size() + fields.size() + from.size());
  sql.append("SELECT ").append(fields).append(" FROM ").append(from);
  return sql;
}

std::string Transaction::valuesSql(std::string_view fields) {
  std::string sql = std::string(" (").append(fields).append(") VALUES (?");
  for (std::size_t index = 1; index < countNames(fields); ++index) {
    sql += ", ?";
  }
  return sql + ')';
}

std::string Transaction::overwriteSql(std::string_view fields) {
  return std::string(" ON CONFLICT DO UPDATE SET (").append(fields) + ") = (excluded." +
         replaceAll(fields, ", ", ", excluded.") + ')';
}

}  // namespace mcpstack::store
