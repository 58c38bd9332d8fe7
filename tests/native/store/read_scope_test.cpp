#include "native/store/engine/read_scope.h"

#include <gtest/gtest.h>

#include <thread>

#include "native/store/tables/settings.h"
#include "tests/support/temporary_folder.h"

namespace mcpstack::store {
namespace {

void saveColor(Database& database, std::string_view color) {
  database.write([&](Transaction& transaction) { saveSetting(transaction, "color", color); });
}

TEST(ReadScopes, SeeEachWriteThatHasReturnedOnAnyThread) {
  const TemporaryFolder folder;
  Database database(folder.file("test.db"));
  const ReadScope scope(database);
  EXPECT_EQ(findSetting(database.read(), "color"), std::nullopt);

  saveColor(database, "red");
  EXPECT_EQ(findSetting(database.read(), "color"), "red");

  const ReadScope inner(database);
  std::thread([&] { saveColor(database, "blue"); }).join();
  EXPECT_EQ(findSetting(database.read(), "color"), "blue");
}

TEST(ReadScopes, LeaveNoOldViewForTheNextReader) {
  const TemporaryFolder folder;
  Database database(folder.file("test.db"));
  Database other(folder.file("test.db"));
  for (const std::string_view color : {"red", "blue"}) {
    saveColor(other, color);
    const ReadScope scope(database);
    EXPECT_EQ(findSetting(database.read(), "color"), color);
  }
}

}  // namespace
}  // namespace mcpstack::store
