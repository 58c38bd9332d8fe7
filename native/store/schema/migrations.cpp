#include "native/store/schema/migrations.h"

#include <format>

#include "native/base/embedded.h"

namespace mcpstack {

// The build generates this from the migrations folder, in the order of the files' names.
std::span<const EmbeddedFile> migrationFiles();

namespace store {
namespace {

std::size_t formatOf(const Sql& sql) {
  return static_cast<std::size_t>(sql.number("PRAGMA user_version"));
}

}  // namespace

void refuseNewerFormat(const std::shared_ptr<Connection>& connection) {
  const Sql sql(connection);
  if (formatOf(sql) > migrationFiles().size()) {
    connection->leaveFilesUntouched();
    throw StoreError(std::format("it was written by a newer MCP Stack (format {}; this one reads up to {})",
                                 formatOf(sql), migrationFiles().size()));
  }
}

void migrate(const std::shared_ptr<Connection>& connection) {
  const Sql sql(connection);
  if (formatOf(sql) == migrationFiles().size()) return;

  connection->runScript("BEGIN IMMEDIATE");
  for (const EmbeddedFile& file : migrationFiles().subspan(formatOf(sql))) {
    connection->runScript(std::string(file.content));
  }
  connection->runScript(std::format("PRAGMA user_version = {}; COMMIT", migrationFiles().size()));
}

}  // namespace store
}  // namespace mcpstack
