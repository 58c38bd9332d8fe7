#include "native/operations/common/plans.h"

#include "native/operations/common/money.h"
#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

class Plans : public Installation {
 protected:
  std::string digestOf(std::string_view operation, std::initializer_list<JsonMember> arguments) {
    const Json preview =
        call("previewWrite", {{"operation", operation}, {"arguments", Json::object(arguments)}});
    return preview["previewDigest"].copyString();
  }

  std::string server = createServer("Pets");
};

TEST_F(Plans, ListOnlyWhatDiffersAndChangeNothing) {
  const Plan plan =
      planOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Pets"}, {"timeoutMs", 1500}});
  EXPECT_EQ(plan.title, "Update Pets");
  EXPECT_THAT(changesOf(plan), ElementsAre("Timeout: 30 s -> 1.5 s"));
  EXPECT_EQ(call("mcpstackGetMcpServer", {{"serverId", server}})["timeoutMs"].integer(), 30'000);
  EXPECT_THAT(stringsOf(call("listAuditEvents")["items"], "summary"), ElementsAre("Create the server Pets"));
}

TEST_F(Plans, AnEmptyPlanSaysSoAndItsDigestIsAccepted) {
  EXPECT_THAT(planOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Pets"}}).notes,
              ElementsAre("Nothing would change."));
  const std::string shown = digestOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Pets"}});
  EXPECT_EQ(
      errorOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Pets"}, {"previewDigest", shown}}),
      "");
}

TEST_F(Plans, ADigestHoldsOnlyWhileThePlanIsTheSame) {
  const std::string stale = digestOf("deleteServer", {{"serverId", server}});
  createAgent("Vet", {agentTool(server, "listPets", "read")});
  EXPECT_EQ(errorOf("deleteServer", {{"serverId", server}, {"previewDigest", stale}}),
            "conflict: The plan has changed since it was shown, so nothing was changed.");

  const std::string fresh = digestOf("deleteServer", {{"serverId", server}});
  EXPECT_EQ(errorOf("deleteServer", {{"serverId", server}, {"previewDigest", fresh}}), "");
  EXPECT_THAT(errorOf("mcpstackGetMcpServer", {{"serverId", server}}), HasSubstr("not_found"));
}

TEST_F(Plans, ADigestCoversTheSpecEvenIfItsToolsAreTheSame) {
  const std::string spec = specOf(petRoutes);
  const std::string shown =
      digestOf("mcpstackRefreshMcpServerOpenApi", {{"serverId", server}, {"openApiSpec", spec}});
  const auto refresh = [&](const std::string& text) {
    return errorOf("mcpstackRefreshMcpServerOpenApi",
                   {{"serverId", server}, {"openApiSpec", text}, {"previewDigest", shown}});
  };
  EXPECT_THAT(refresh(spec + "\n"), HasSubstr("conflict: The spec has changed"));
  EXPECT_EQ(refresh(spec), "");
}

TEST_F(Plans, TheAuditEventHasThePlanAndTheNameOfADeletedTarget) {
  signIn("usr_admin");
  call("deleteServer", {{"serverId", server}});
  const auto event = fromJson<store::AuditEvent>(call("listAuditEvents")["items"].at(0));
  EXPECT_EQ(event.actor, "admin@example.test");
  EXPECT_EQ(event.summary, "Delete Pets");
  EXPECT_EQ(event.targetName, "Pets");
  EXPECT_THAT(changesOf({.changes = event.changes}), ElementsAre("Server: Pets -> none"));
}

TEST_F(Plans, AQuotaCountsOnlyTheOrganizationsOwnServers) {
  database.write([](Transaction& transaction) {
    store::saveOrganization(transaction,
                            {.id = "org_acme", .name = "Acme", .plan = "Small", .maxServers = 2});
  });
  createServer("Second");
  EXPECT_EQ(errorOf("mcpstackCreateMcpServer", {{"name", "Third"}, {"openApiSpec", specOf(petRoutes)}}),
            "quota_exceeded: The Small plan has a limit of 2 servers, and Acme has reached it.");
}

TEST(PlanText, ShowsCentsAndOnlyTheFurtherDigitsThatCount) {
  EXPECT_EQ(formatMicros(toMicros(12.5)), "$12.50");
  EXPECT_EQ(formatMicros(toMicros(0.004)), "$0.004");
  EXPECT_EQ(formatMicros(toMicros(100)), "$100.00");
}

TEST(PlanText, CutsAListAfterFortyNames) {
  EXPECT_THAT(listNames(std::vector<std::string>(40, "a")), testing::EndsWith("a, a"));
  EXPECT_THAT(listNames(std::vector<std::string>(43, "a")), testing::EndsWith("a, a and 3 more"));
}

}  // namespace
}  // namespace mcpstack::operations
