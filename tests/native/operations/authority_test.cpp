#include "tests/native/operations/installation.h"

namespace mcpstack::operations {
namespace {

class Authority : public Installation {
 protected:
  std::string setRole(std::string_view userId, std::string_view role) {
    return errorOf("updateMember", {{"userId", userId}, {"role", role}});
  }

  // Returns the token of the invitation's link.
  std::string invite(std::string_view email, std::string_view role) {
    const std::string url = call("inviteMember", {{"email", email}, {"role", role}})["url"].copyString();
    return url.substr(url.find('#') + 1);
  }

  std::string createKey(std::string_view name, std::string_view role) {
    return call("createApiKey", {{"name", name}, {"role", role}})["id"].copyString();
  }
};

TEST_F(Authority, OnlyAnOwnerMakesChangesOrRemovesAnOwner) {
  const std::string refusal =
      "permission_denied: You do not have permission to do what only an owner may. Your role is admin.";
  signIn("usr_admin");
  EXPECT_EQ(setRole("usr_viewer", "admin"), "");
  EXPECT_EQ(setRole("usr_admin", "owner"), refusal);
  EXPECT_EQ(setRole("usr_owner", "viewer"), refusal);
  EXPECT_EQ(errorOf("removeMember", {{"userId", "usr_owner"}}), refusal);
  EXPECT_EQ(errorOf("inviteMember", {{"email", "new@example.test"}, {"role", "owner"}}), refusal);
}

TEST_F(Authority, TheOnlyOwnerCannotStepDown) {
  EXPECT_EQ(setRole("usr_owner", "admin"),
            "conflict: owner@example.test is the only owner. Make someone else an owner first.");
  EXPECT_EQ(setRole("usr_admin", "owner"), "");
  EXPECT_EQ(setRole("usr_owner", "admin"), "");
}

TEST_F(Authority, AnApiKeyCannotBeAnOwner) {
  EXPECT_EQ(errorOf("createApiKey", {{"name", "Key"}, {"role", "owner"}}),
            "invalid_argument: An API key can be an admin at most.");
}

TEST_F(Authority, APasswordResetNeedsAuthorityInEveryOrganizationOfTheAccount) {
  const auto reset = [&] { return errorOf("resetMemberPassword", {{"userId", "usr_viewer"}}); };
  EXPECT_EQ(reset(), "");
  addOrganization("org_other");
  assignRole("usr_viewer", store::Role::viewer, "org_other");
  EXPECT_THAT(reset(), HasSubstr("the account has a role that you cannot manage"));
  assignRole("usr_owner", store::Role::admin, "org_other");
  EXPECT_EQ(reset(), "");
}

TEST_F(Authority, ALinkWorksOnlyWhileItsIssuerCouldStillMakeIt) {
  signIn("usr_admin");
  const std::string token = invite("new@example.test", "developer");
  EXPECT_EQ(call("inspectLink", {{"token", token}})["email"].string(), "new@example.test");
  assignRole("usr_admin", store::Role::developer, "org_acme");
  EXPECT_THAT(errorOf("inspectLink", {{"token", token}}), HasSubstr("not_found: This link has expired"));
}

TEST_F(Authority, AnInvitationThatADemotionWithdrewDoesNotComeBack) {
  signIn("usr_admin");
  invite("new@example.test", "viewer");
  signIn("usr_owner");
  invite("other@example.test", "viewer");
  ASSERT_EQ(setRole("usr_admin", "developer"), "");
  ASSERT_EQ(setRole("usr_admin", "admin"), "");
  EXPECT_THAT(stringsOf(call("listInvitations")["items"], "email"), ElementsAre("other@example.test"));
}

TEST_F(Authority, ADemotionRevokesTheMembersStrongerKeysUnlessTheyAreKept) {
  const std::string ownersKey = createKey("Owner's", "admin");
  signIn("usr_admin");
  createKey("Strong", "admin");
  createKey("Equal", "developer");
  const std::string kept = createKey("Kept", "admin");
  signIn("usr_owner");

  EXPECT_THAT(
      errorOf("updateMember",
              {{"userId", "usr_admin"}, {"role", "developer"}, {"keepKeyIds", Json::array({ownersKey})}}),
      HasSubstr("not_found: admin@example.test made no API key"));
  const Json updated = call(
      "updateMember", {{"userId", "usr_admin"}, {"role", "developer"}, {"keepKeyIds", Json::array({kept})}});
  EXPECT_THAT(stringsOf(updated["revokedKeys"]), ElementsAre("Strong"));
  EXPECT_THAT(stringsOf(call("listApiKeys")["items"], "name"),
              testing::UnorderedElementsAre("Owner's", "Equal", "Kept"));
}

TEST_F(Authority, GivingAnAgentAToolTakesAnEditorOfItsServer) {
  const std::string server = createServer("Pets");
  const std::string agent = createAgent("Vet");
  const auto give = [&](std::string_view access) {
    return errorOf("mcpstackUpdateAgent",
                   {{"agentId", agent}, {"tools", Json::array({agentTool(server, "listPets", access)})}});
  };
  call("grantResource", {{"resourceId", agent}, {"userId", "usr_viewer"}});
  signIn("usr_viewer");
  EXPECT_THAT(give("read"), HasSubstr("permission to change this server"));

  signIn("usr_developer");
  EXPECT_EQ(give("read"), "");
  EXPECT_THAT(give("open"), HasSubstr("permission to make a tool public"));

  signIn("usr_viewer");
  EXPECT_EQ(give("write"), "") << "Narrowing the agent's access needs no right to the server.";
}

}  // namespace
}  // namespace mcpstack::operations
