#include "native/store/tables/grants.h"
#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

// The server Pets is attached to the Gateway Edge, and the agent Vet has its tool listPets.
class ServerDependents : public Installation {
 protected:
  ServerDependents() {
    call("mcpstackAttachGatewayToMcpServer", {{"serverId", server}, {"gatewayId", edge}});
    createAgent("Vet", {agentTool(server, "listPets", "read")});
  }

  void addGrant(const std::string& clientName, const std::string& resourceId, std::chrono::hours lifetime) {
    const store::Grant grant{.id = newId("grt"),
                             .gatewayId = edge,
                             .userId = "usr_viewer",
                             .clientName = clientName,
                             .resourceId = resourceId};
    database.write([&](Transaction& transaction) {
      store::saveGrant(transaction, grant);
      store::saveToken(transaction, {.digest = grant.id,
                                     .purpose = store::TokenPurpose::oauth_refresh,
                                     .subject = grant.id,
                                     .expiresAt = now + lifetime});
    });
  }

  std::string server = createServer("Pets");
  std::string edge = createGateway("Edge");
};

TEST_F(ServerDependents, IncludeOnlyActiveGrantsThatReachTheServer) {
  const std::string other = createServer("Other");
  call("mcpstackAttachGatewayToMcpServer", {{"serverId", other}, {"gatewayId", edge}});
  addGrant("Whole", edge, std::chrono::hours(2));
  addGrant("This", server, std::chrono::hours(2));
  addGrant("Other", other, std::chrono::hours(2));
  addGrant("Expired", edge, std::chrono::hours(1));
  now += std::chrono::hours(1);

  const Json dependents = call("getServerDependents", {{"serverId", server}});
  EXPECT_THAT(stringsOf(dependents["agents"], "name"), ElementsAre("Vet"));
  EXPECT_EQ(dependents["gateway"]["name"].string(), "Edge");
  EXPECT_THAT(stringsOf(dependents["grants"], "name"), testing::UnorderedElementsAre("Whole", "This"));
}

TEST_F(ServerDependents, AreAllNamedInThePlanOfADeletion) {
  addGrant("Editor", edge, std::chrono::hours(1));
  call("grantResource", {{"resourceId", server}, {"userId", "usr_viewer"}});
  EXPECT_THAT(planOf("deleteServer", {{"serverId", server}}).notes,
              ElementsAre("Its hosted URL stops answering.", "The agent Vet loses this server's tools.",
                          "Edge no longer offers this server's tools. That affects these grants: Editor "
                          "(viewer@example.test).",
                          "The resource grant to edit it ends for viewer@example.test."));
}

TEST_F(ServerDependents, AnAgentIsNamedOnlyForAToolThatItHas) {
  const auto notesOfDisabling = [&](std::string_view tool) {
    return planOf("mcpstackUpdateMcpServerTool",
                  {{"serverId", server}, {"toolName", tool}, {"enabled", false}})
        .notes;
  };
  EXPECT_THAT(notesOfDisabling("listPets"),
              ElementsAre("The agent Vet can no longer call listPets.", "Edge no longer offers listPets."));
  EXPECT_THAT(notesOfDisabling("listOwners"), ElementsAre("Edge no longer offers listOwners."));
}

TEST_F(ServerDependents, ANewHostKeepsConfirmedReadsButANewPathDoesNot) {
  const auto notesOfMove = [&](std::string_view baseUrl) {
    return planOf("mcpstackUpdateMcpServer", {{"serverId", server}, {"baseUrl", baseUrl}}).notes;
  };
  const std::string effect = "Calls go to the new address. That affects the agent Vet, Edge.";
  EXPECT_THAT(notesOfMove("https://staging.example.test/v1"), ElementsAre(effect));
  EXPECT_THAT(notesOfMove("https://pets.example.test/v2"),
              ElementsAre(HasSubstr("loses its confirmed reads of listPets"), effect));
}

}  // namespace
}  // namespace mcpstack::operations
