#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

using Paging = Installation;

TEST_F(Paging, AListEndsWithoutACursorEvenOnAFullPage) {
  for (const std::string_view name : {"A", "B", "C", "D"}) {
    createGateway(name);
    now += std::chrono::seconds(1);
  }
  const Json first = call("mcpstackListGateways", {{"limit", 2}});
  EXPECT_THAT(stringsOf(first["items"], "name"), ElementsAre("A", "B"));
  const Json second = call("mcpstackListGateways", {{"limit", 2}, {"cursor", first["nextCursor"]}});
  EXPECT_THAT(stringsOf(second["items"], "name"), ElementsAre("C", "D"));
  EXPECT_FALSE(second["nextCursor"].exists());
}

TEST_F(Paging, NewRowsDoNotShiftALogsPagesEvenWithinOneMillisecond) {
  for (const std::string_view name : {"A", "B", "C"}) {
    createGateway(name);
  }
  const Json first = call("listAuditEvents", {{"limit", 2}});
  EXPECT_THAT(stringsOf(first["items"], "targetName"), ElementsAre("C", "B"));
  createGateway("D");
  const Json second = call("listAuditEvents", {{"limit", 2}, {"cursor", first["nextCursor"]}});
  EXPECT_THAT(stringsOf(second["items"], "targetName"), ElementsAre("A"));
  EXPECT_FALSE(second["nextCursor"].exists());
}

TEST_F(Paging, RefusesACursorFromElsewhere) {
  for (const std::string_view operation : {"mcpstackListGateways", "listAuditEvents"}) {
    for (const std::string_view cursor : {"gw_gone", "12", "1.2.3"}) {
      EXPECT_THAT(errorOf(operation, {{"cursor", cursor}}), HasSubstr("does not belong to this list"));
    }
  }
}

}  // namespace
}  // namespace mcpstack::operations
