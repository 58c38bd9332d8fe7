#include "native/access/permissions.h"

#include <gmock/gmock.h>

#include "tests/native/access/installation.h"

namespace mcpstack::access {
namespace {

const Object acmeServer{ObjectType::server, "srv_a", "acme"};
const Object acmeAgent{ObjectType::agent, "agt_a", "acme"};
const Object acmeGateway{ObjectType::gateway, "gw_a", "acme"};

Principal principalWithRole(store::Role role) {
  return {.id = "ann",
          .relationships = {{"ann", std::string(nameOf(role)), ObjectType::organization, "acme"}}};
}

TEST(Permissions, EachRelationNeedsItsRoleOrAStrongerOne) {
  struct Case {
    Object object;
    Relation relation;
    store::Role weakestRole;
  };
  const Object acme = Object::organization("acme");
  const std::vector<Case> cases{
      {acme, Relation::owner, store::Role::owner},
      {acme, Relation::admin, store::Role::admin},
      {acme, Relation::can_manage_members, store::Role::admin},
      {acme, Relation::can_publish_tools, store::Role::admin},
      {acme, Relation::can_build, store::Role::developer},
      {acme, Relation::can_view_billing, store::Role::developer},
      {acme, Relation::viewer, store::Role::viewer},
      {acmeServer, Relation::admin, store::Role::developer},
      {acmeServer, Relation::editor, store::Role::developer},
      {acmeServer, Relation::viewer, store::Role::viewer},
      {acmeAgent, Relation::admin, store::Role::developer},
      {acmeAgent, Relation::editor, store::Role::developer},
      {acmeAgent, Relation::can_read_conversations, store::Role::developer},
      {acmeAgent, Relation::can_set_app_auth, store::Role::developer},
      {acmeAgent, Relation::viewer, store::Role::viewer},
      {acmeGateway, Relation::admin, store::Role::developer},
      {acmeGateway, Relation::editor, store::Role::developer},
      {acmeGateway, Relation::viewer, store::Role::viewer},
  };
  for (const auto& [object, relation, weakestRole] : cases) {
    for (const store::Role role :
         {store::Role::owner, store::Role::admin, store::Role::developer, store::Role::viewer}) {
      EXPECT_EQ(principalWithRole(role).has(relation, object), role <= weakestRole)
          << nameOf(role) << " as " << nameOf(relation) << " of " << object.id;
    }
  }
}

TEST(Permissions, AnEditorOfOneAgentGainsNothingBeyondEditingIt) {
  Principal ann = principalWithRole(store::Role::viewer);
  ann.relationships.push_back({"ann", "editor", ObjectType::agent, acmeAgent.id});
  EXPECT_TRUE(ann.has(Relation::editor, acmeAgent));
  EXPECT_TRUE(ann.has(Relation::can_read_conversations, acmeAgent));
  EXPECT_FALSE(ann.has(Relation::can_set_app_auth, acmeAgent));
  EXPECT_FALSE(ann.has(Relation::admin, acmeAgent));
  EXPECT_FALSE(ann.has(Relation::editor, {ObjectType::agent, "agt_b", "acme"}));
}

TEST(Permissions, ARefusalNamesTheActionAndTheRole) {
  EXPECT_EQ(principalWithRole(store::Role::viewer).require(Relation::admin, acmeServer).error().text(),
            "permission_denied: You do not have permission to delete this server. Your role is viewer.");
}

TEST(Permissions, AnotherOrganizationsObjectLooksAbsent) {
  const Object foreign{ObjectType::server, "srv_b", "other"};
  EXPECT_EQ(principalWithRole(store::Role::owner).require(Relation::editor, foreign).error().text(),
            R"(not_found: No server has the id "srv_b".)");
  EXPECT_EQ(outcomeOf(Principal().require(Relation::viewer, acmeServer)), "not_found");
}

TEST(Permissions, OwningAnOrganizationDoesNotManageTheInstallation) {
  Principal ann = principalWithRole(store::Role::owner);
  EXPECT_EQ(outcomeOf(ann.require(Relation::admin, Object::installation())), "permission_denied");
  ann.relationships.push_back({"ann", "admin", ObjectType::installation, Object::installation().id});
  EXPECT_EQ(outcomeOf(ann.require(Relation::admin, Object::installation())), "ok");
}

using StoredObjects = InstallationTest;

TEST_F(StoredObjects, ABuiltInServerCanBeSeenButNotChanged) {
  const Object docs =
      findObject(database.read(), ObjectType::server, std::string(store::docsServerId), "acme").value();
  const Principal owner = principalWithRole(store::Role::owner);
  EXPECT_TRUE(owner.has(Relation::viewer, docs));
  EXPECT_EQ(owner.require(Relation::editor, docs).error().message,
            "This server is built in, and nobody has permission to change it.");
}

TEST_F(StoredObjects, AResourceIsInItsOwnOrganizationWhoeverAsks) {
  saveServer({.id = "srv_a"});
  EXPECT_EQ(findObject(database.read(), ObjectType::server, "srv_a", "other").value().organizationId, "acme");
  EXPECT_EQ(outcomeOf(findObject(database.read(), ObjectType::agent, "srv_a", "acme")), "not_found");
}

}  // namespace
}  // namespace mcpstack::access
