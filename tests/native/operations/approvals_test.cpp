#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

class Approvals : public Installation {
 protected:
  // A write that an agent has proposed, and that waits for a person.
  struct HeldWrite {
    std::string operation;
    Json arguments;
    store::Approval approval;
  };

  HeldWrite propose(const std::string& operation, std::initializer_list<JsonMember> arguments) {
    HeldWrite held{operation, Json::object(arguments)};
    held.approval = registry.preview(caller(), operationNamed(operation), held.arguments).value();
    return held;
  }

  // Returns the error, or "" after keeping the write's receipt.
  std::string approve(const HeldWrite& held, bool undoes = false) {
    const auto keepReceipt = [&](Transaction& /*transaction*/,
                                 const gateway::Commitment& commitment) -> Result<> {
      receipt = commitment.receipt;
      return {};
    };
    const gateway::Consent consent{.approval = held.approval, .undoes = undoes, .spend = keepReceipt};
    return errorText(registry.execute(caller(), operationNamed(held.operation), held.arguments, &consent));
  }

  std::string undo() {
    const Reversal reversal = receipt.reversal.value();
    return approve({reversal.operation,
                    reversal.arguments,
                    {.targetId = receipt.targetId, .targetVersion = receipt.targetVersion}},
                   true);
  }

  std::string serverName() {
    return call("mcpstackGetMcpServer", {{"serverId", server}})["name"].copyString();
  }

  std::string server = createServer("Pets");
  store::Receipt receipt;
};

TEST_F(Approvals, GoStaleWhenTheTargetChangesInAnyWay) {
  const HeldWrite rename = propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}});
  call("mcpstackUpdateMcpServerTool", {{"serverId", server}, {"toolName", "addPet"}, {"enabled", true}});
  EXPECT_EQ(approve(rename),
            "conflict: The target has changed since this plan was made, so nothing was changed.");
  EXPECT_EQ(serverName(), "Pets");
}

TEST_F(Approvals, CannotBePointedAtAnotherTarget) {
  HeldWrite rename = propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}});
  rename.arguments.set("serverId", createServer("Other"));
  EXPECT_THAT(approve(rename), HasSubstr("cannot point the approval at another target"));
}

TEST_F(Approvals, GoStaleWhenThePlanGainsAConsequenceButNotWhenItLosesOne) {
  const auto proposeDisabling = [&] {
    return propose("mcpstackUpdateMcpServerTool",
                   {{"serverId", server}, {"toolName", "listPets"}, {"enabled", false}});
  };
  const HeldWrite withoutAgent = proposeDisabling();
  const std::string agent = createAgent("Vet", {agentTool(server, "listPets", "read")});
  EXPECT_THAT(approve(withoutAgent), HasSubstr("conflict: The plan has changed"));

  const HeldWrite withAgent = proposeDisabling();
  call("deleteAgent", {{"agentId", agent}});
  EXPECT_EQ(approve(withAgent), "");
}

TEST_F(Approvals, NeedThePermissionAgainWhenTheyAreSpent) {
  signIn("usr_developer");
  const HeldWrite rename = propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}});
  assignRole("usr_developer", store::Role::viewer, "org_acme");
  EXPECT_THAT(approve(rename), HasSubstr("permission_denied"));
}

TEST_F(Approvals, AFailureToSpendOneRollsBackTheWriteAndItsAuditEvent) {
  const HeldWrite rename = propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}});
  const auto refuse = [](Transaction& /*transaction*/,
                         const gateway::Commitment& /*commitment*/) -> Result<> {
    return fail(Code::conflict, "Spent.");
  };
  const gateway::Consent consent{.approval = rename.approval, .spend = refuse};
  EXPECT_EQ(
      errorText(registry.execute(caller(), operationNamed(rename.operation), rename.arguments, &consent)),
      "conflict: Spent.");
  EXPECT_EQ(serverName(), "Pets");
  EXPECT_EQ(call("listAuditEvents")["items"].size(), 1);
}

using Undo = Approvals;

TEST_F(Undo, RestoresWhatTheWriteChanged) {
  ASSERT_EQ(approve(propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}})), "");
  EXPECT_EQ(serverName(), "Animals");
  EXPECT_EQ(undo(), "");
  EXPECT_EQ(serverName(), "Pets");
}

TEST_F(Undo, IsRefusedAfterALaterChange) {
  ASSERT_EQ(approve(propose("mcpstackUpdateMcpServer", {{"serverId", server}, {"name", "Animals"}})), "");
  call("mcpstackUpdateMcpServer", {{"serverId", server}, {"timeoutMs", 500}});
  EXPECT_EQ(undo(), "conflict: The target has changed since this write, so it was not undone.");
}

TEST_F(Undo, LeavesAloneTheToolsThatWereAlreadySwitched) {
  ASSERT_EQ(
      approve(propose(
          "mcpstackBulkUpdateMcpServerTools",
          {{"serverId", server}, {"toolNames", Json::array({"listPets", "addPet"})}, {"enabled", true}})),
      "");
  EXPECT_THAT(enabledTools(server), ElementsAre("addPet", "listOwners", "listPets"));
  EXPECT_EQ(undo(), "");
  EXPECT_THAT(enabledTools(server), ElementsAre("listOwners", "listPets"));
}

TEST_F(Undo, ClearsASettingThatTheAgentDidNotHave) {
  const std::string agent = createAgent("Vet");
  ASSERT_EQ(approve(propose("mcpstackUpdateAgent", {{"agentId", agent}, {"userBudgetUsd", 5}})), "");
  EXPECT_EQ(call("mcpstackGetAgent", {{"agentId", agent}})["userBudgetUsd"].number(), 5);
  EXPECT_EQ(undo(), "");
  EXPECT_FALSE(call("mcpstackGetAgent", {{"agentId", agent}})["userBudgetUsd"].exists());
}

TEST_F(Undo, ReturnsAServerToItsEarlierGateway) {
  call("mcpstackAttachGatewayToMcpServer", {{"serverId", server}, {"gatewayId", createGateway("Old")}});
  ASSERT_EQ(approve(propose("mcpstackAttachGatewayToMcpServer",
                            {{"serverId", server}, {"gatewayId", createGateway("New")}})),
            "");
  EXPECT_EQ(undo(), "");
  EXPECT_EQ(call("mcpstackGetMcpServer", {{"serverId", server}})["gatewayName"].string(), "Old");
}

TEST_F(Undo, IsNotOfferedIfItWouldMakeAToolPublic) {
  const std::string agent = createAgent("Vet", {agentTool(server, "listPets", "open")});
  ASSERT_EQ(approve(propose("mcpstackUpdateAgent", {{"agentId", agent}, {"tools", Json::array()}})), "");
  EXPECT_FALSE(receipt.reversal);
}

TEST_F(Undo, IsNotOfferedIfTheWriteRemovedACredential) {
  call("setServerCredential",
       {{"serverId", server}, {"credential", Json::object({{"kind", "bearer"}, {"value", "a-token"}})}});
  ASSERT_EQ(approve(propose("mcpstackUpdateMcpServer",
                            {{"serverId", server}, {"baseUrl", "https://other.example.test/v1"}})),
            "");
  EXPECT_FALSE(call("mcpstackGetMcpServer", {{"serverId", server}})["credential"].exists());
  EXPECT_FALSE(receipt.reversal);
}

}  // namespace
}  // namespace mcpstack::operations
