#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

class Refresh : public Installation {
 protected:
  Json refresh(const std::vector<std::string>& routes) {
    return call("mcpstackRefreshMcpServerOpenApi", {{"serverId", server}, {"openApiSpec", specOf(routes)}});
  }

  Plan planRefresh(const std::vector<std::string>& routes) {
    return planOf("mcpstackRefreshMcpServerOpenApi", {{"serverId", server}, {"openApiSpec", specOf(routes)}});
  }

  void setEnabled(std::string_view tool, bool enabled) {
    call("mcpstackUpdateMcpServerTool", {{"serverId", server}, {"toolName", tool}, {"enabled", enabled}});
  }

  std::string server = createServer("Pets");
};

TEST_F(Refresh, KeepsSwitchesAndEnablesOnlyNewReads) {
  setEnabled("addPet", true);
  setEnabled("listOwners", false);
  refresh({"get /pets listPets", "get /owners listOwners", "post /pets addPet", "get /vets listVets",
           "post /vets addVet"});
  EXPECT_THAT(enabledTools(server), ElementsAre("addPet", "listPets", "listVets"));
}

TEST_F(Refresh, ADisabledReadStaysOffUnderANewNameOrPath) {
  setEnabled("listPets", false);
  setEnabled("listOwners", false);
  refresh({"get /pets findPets", "get /people listOwners", "get /vets listVets"});
  EXPECT_THAT(enabledTools(server), ElementsAre("listVets"));
}

TEST_F(Refresh, ADisabledReadStaysOffWhenItsParameterIsRenamedToo) {
  refresh({"get /pets/{id} getPet"});
  ASSERT_THAT(enabledTools(server), ElementsAre("getPet"));
  setEnabled("getPet", false);
  refresh({"get /pets/{petId}/ showPet", "get /vets listVets"});
  EXPECT_THAT(enabledTools(server), ElementsAre("listVets"));
}

TEST_F(Refresh, ADisabledReadStaysOffAfterRevisionsThatLackedIt) {
  setEnabled("listOwners", false);
  refresh({"get /pets listPets"});
  refresh({"get /pets listPets"});
  EXPECT_THAT(changesOf(planRefresh(petRoutes)),
              testing::Contains("Tools that stay disabled: none -> listOwners"));
  refresh(petRoutes);
  EXPECT_THAT(enabledTools(server), ElementsAre("listPets"));
}

TEST_F(Refresh, SwitchesOffAToolThatBecomesAnotherWrite) {
  setEnabled("addPet", true);
  const std::vector<std::string> routes{"get /pets listPets", "delete /pets addPet",
                                        "post /owners listOwners"};
  EXPECT_THAT(
      changesOf(planRefresh(routes)),
      testing::Contains("Tools switched off, being writes or unsupported now: none -> addPet, listOwners"));
  refresh(routes);
  EXPECT_THAT(enabledTools(server), ElementsAre("listPets"));
}

TEST_F(Refresh, ReportsTheSameDifferencesInItsPlanResultAndDeployment) {
  const std::vector<std::string> routes{"get /pets listPets", "get /people listOwners", "get /vets listVets"};
  EXPECT_THAT(changesOf(planRefresh(routes)),
              ElementsAre("Revision: 1 -> 2", "Tools added: none -> listVets",
                          "Tools changed: none -> listOwners", "Tools removed: addPet -> none"));
  const Json deployed = refresh(routes);
  EXPECT_THAT(stringsOf(deployed["added"]), ElementsAre("listVets"));
  EXPECT_THAT(stringsOf(deployed["changed"]), ElementsAre("listOwners"));
  EXPECT_THAT(stringsOf(deployed["removed"]), ElementsAre("addPet"));
  EXPECT_EQ(call("mcpstackGetMcpServerDeployment", {{"serverId", server}})["latest"]["summary"].string(),
            "Revision 2 is serving: 1 tool added, 1 changed, 1 removed.");
}

TEST_F(Refresh, ABadPastedSpecLeavesTheServerHealthy) {
  EXPECT_THAT(errorOf("mcpstackRefreshMcpServerOpenApi", {{"serverId", server}, {"openApiSpec", "{}"}}),
              HasSubstr("invalid_argument"));
  const Json detail = call("mcpstackGetMcpServer", {{"serverId", server}});
  EXPECT_EQ(detail["revision"].integer(), 1);
  EXPECT_EQ(detail["status"].string(), "healthy");
}

TEST_F(Refresh, TakesRemovedToolsAndOutdatedConfirmationsFromAgents) {
  const std::string agent =
      createAgent("Vet", {agentTool(server, "listPets", "read"), agentTool(server, "listOwners", "open"),
                          agentTool(server, "addPet", "write")});
  const std::vector<std::string> routes{"get /pets listPets", "get /people listOwners"};
  const Plan plan = planRefresh(routes);
  EXPECT_THAT(plan.notes, testing::Contains("The agent Vet loses addPet."));
  EXPECT_THAT(plan.notes, testing::Contains(HasSubstr("loses its confirmed reads of listOwners.")));

  refresh(routes);
  const Json tools = call("mcpstackGetAgent", {{"agentId", agent}})["tools"];
  EXPECT_THAT(stringsOf(tools, "toolName"), ElementsAre("listPets", "listOwners"));
  EXPECT_THAT(stringsOf(tools, "access"), ElementsAre("read", "write"));
}

}  // namespace
}  // namespace mcpstack::operations
