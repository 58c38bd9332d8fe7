#pragma once

#include <gtest/gtest.h>

#include "native/access/visitors.h"
#include "native/store/engine/database.h"
#include "native/store/tables/gateways.h"
#include "native/store/tables/grants.h"
#include "native/store/tables/servers.h"
#include "tests/support/temporary_folder.h"

namespace mcpstack {

// Returns "ok", or the name of the error's code.
template <class T, class E>
std::string_view outcomeOf(const std::expected<T, E>& result) {
  return result ? "ok" : nameOf(result.error().code);
}

// A test on a real database in a temporary folder, which starts with the organizations "acme" and "other".
class InstallationTest : public testing::Test {
 protected:
  InstallationTest() {
    database.write([](store::Transaction& transaction) {
      store::saveOrganization(transaction, {.id = "acme"});
      store::saveOrganization(transaction, {.id = "other"});
    });
  }

  // Adds a member of "acme", and returns the token of a session that does not expire.
  std::string addMember(const std::string& id, store::Role role) {
    return database.write([&](store::Transaction& transaction) {
      store::saveUser(transaction, {.id = id, .email = id + "@example.test"});
      access::assign(transaction, id, access::relationOf(role), access::Object::organization("acme"), now);
      return access::issueToken(transaction, {.subject = id});
    });
  }

  access::Caller signedInAs(const std::string& id, store::Role role) {
    const std::string token = addMember(id, role);
    return access::authenticate(database.read(), token, now).value();
  }

  // Stores the server in "acme", in place of any with its id. saveAgent() and saveGateway() do likewise.
  store::Server saveServer(store::Server server) {
    server.organizationId = "acme";
    database.write([&](store::Transaction& transaction) { store::saveServer(transaction, server, now); });
    return server;
  }

  store::Agent saveAgent(store::Agent agent) {
    agent.organizationId = "acme";
    database.write([&](store::Transaction& transaction) { store::saveAgent(transaction, agent, now); });
    return agent;
  }

  void saveGateway(const std::string& id) {
    database.write([&](store::Transaction& transaction) {
      store::saveGateway(transaction, {.id = id, .organizationId = "acme", .name = "Team"});
    });
  }

  // Gives a user a grant for one MCP endpoint, and returns its access token. The grant's id is "grant".
  std::string addGrant(const std::string& userId, const std::string& gatewayId,
                       const std::string& resourceId) {
    return database.write([&](store::Transaction& transaction) {
      store::saveGrant(transaction,
                       {.id = "grant", .gatewayId = gatewayId, .userId = userId, .resourceId = resourceId});
      return access::issueToken(transaction,
                                {.purpose = store::TokenPurpose::oauth_access, .subject = "grant"});
    });
  }

  TemporaryFolder folder;
  store::Database database{folder.file("mcpstack.db")};
  Instant now{std::chrono::sys_days{std::chrono::year{2030} / 1 / 15}};
};

}  // namespace mcpstack
