#include "native/access/caller.h"

#include <gmock/gmock.h>

#include "tests/native/access/installation.h"

namespace mcpstack::access {
namespace {

class Authentication : public InstallationTest {
 protected:
  Result<Caller> callerOf(const std::string& token) { return authenticate(database.read(), token, now); }

  std::string issue(const store::Token& token) {
    return database.write([&](store::Transaction& transaction) { return issueToken(transaction, token); });
  }

  std::string session = addMember("ann", store::Role::developer);
};

TEST_F(Authentication, ASessionStandsForItsUser) {
  const Caller ann = callerOf(session).value();
  EXPECT_EQ(ann.principal.id, "ann");
  EXPECT_EQ(ann.principal.label, "ann@example.test");
  EXPECT_EQ(ann.organizationId, "acme");
  EXPECT_EQ(ann.principal.roleIn("acme"), store::Role::developer);
  EXPECT_EQ(ann.principal.roleIn("other"), std::nullopt);
  EXPECT_THAT(session, testing::StartsWith("mcpstack_st"));
  EXPECT_EQ(outcomeOf(callerOf(session + "x")), "unauthenticated");
  EXPECT_EQ(outcomeOf(callerOf(ann.token.digest)), "unauthenticated");
}

TEST_F(Authentication, AnApiKeyIsAPrincipalOfItsOwn) {
  database.write([&](store::Transaction& transaction) {
    store::saveApiKey(transaction, {.id = "key", .organizationId = "acme", .name = "CI"});
    assign(transaction, "key", Relation::viewer, Object::organization("acme"), now);
  });
  const std::string token = issue({.purpose = store::TokenPurpose::api_key, .subject = "key"});
  EXPECT_THAT(token, testing::StartsWith("mcpstack_sk"));
  EXPECT_EQ(callerOf(token).value().principal.label, "API key CI");
  EXPECT_EQ(callerOf(token).value().principal.roleIn("acme"), store::Role::viewer);
}

TEST_F(Authentication, ATokenEndsAtItsExpiry) {
  const std::string token = issue({.subject = "ann", .expiresAt = now + std::chrono::milliseconds(1)});
  EXPECT_EQ(outcomeOf(callerOf(token)), "ok");
  now += std::chrono::milliseconds(1);
  EXPECT_EQ(outcomeOf(callerOf(token)), "unauthenticated");
}

TEST_F(Authentication, TokensForOtherPurposesSignNobodyIn) {
  using enum store::TokenPurpose;
  for (const auto purpose : {setup, invitation, password_reset, oauth_code, oauth_refresh, known_client}) {
    EXPECT_EQ(outcomeOf(callerOf(issue({.purpose = purpose, .subject = "ann"}))), "unauthenticated")
        << nameOf(purpose);
  }
  EXPECT_EQ(callerOf(newEmbedKey()).error().message,
            "An embed key is good only for talking to its own agent.");
}

TEST_F(Authentication, ASessionKeepsItsChosenOrganizationOnlyWhileItsUserIsAMember) {
  const std::string token = issue({.subject = "ann", .details = Json::object({{"organizationId", "other"}})});
  EXPECT_EQ(callerOf(token).value().organizationId, "acme");
  database.write([&](store::Transaction& transaction) {
    assign(transaction, "ann", Relation::viewer, Object::organization("other"), now + std::chrono::days(1));
  });
  EXPECT_EQ(callerOf(token).value().organizationId, "other");
  EXPECT_EQ(callerOf(session).value().organizationId, "acme");
}

TEST_F(Authentication, AGrantActsForItsUserAtOneEndpointUntilItIsRevoked) {
  saveGateway("gw_a");
  const std::string token = addGrant("ann", "gw_a", "srv_a");
  const Caller caller = callerOf(token).value();
  EXPECT_EQ(caller.principal.id, "ann");
  EXPECT_EQ(caller.token.audience, "srv_a");
  EXPECT_EQ(caller.route.gatewayId, "gw_a");

  database.write([&](store::Transaction& transaction) { store::revokeGrant(transaction, "grant", now); });
  EXPECT_EQ(outcomeOf(callerOf(token)), "unauthenticated");
}

TEST_F(Authentication, CheckingAgainSeesALowerRoleAndASignOut) {
  Caller ann = callerOf(session).value();
  database.write([&](store::Transaction& transaction) {
    assign(transaction, "ann", Relation::viewer, Object::organization("acme"), now);
  });
  ASSERT_TRUE(reauthenticate(database.read(), ann, now));
  EXPECT_EQ(ann.principal.roleIn("acme"), store::Role::viewer);

  database.write([&](store::Transaction& transaction) { store::deleteToken(transaction, ann.token.digest); });
  EXPECT_EQ(outcomeOf(reauthenticate(database.read(), ann, now)), "unauthenticated");
}

}  // namespace
}  // namespace mcpstack::access
