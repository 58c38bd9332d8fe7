#pragma once

#include <gmock/gmock.h>

#include "tests/native/operations/registry_fixture.h"

namespace mcpstack::operations {

using testing::ElementsAre;
using testing::HasSubstr;

// The fixture of these tests: the registry on a real database, with a clock that the test sets. The
// organization "org_acme" has a member of each role, whose id is such as "usr_admin" and whose email is such
// as "admin@example.test". Specs are pasted, so nothing uses the network.
class Installation : public RegistryFixture {
 protected:
  Installation();

  void addOrganization(const std::string& id);
  void assignRole(const std::string& userId, store::Role role, const std::string& organizationId);
  // Makes the later calls come from this member over REST. The owner makes them at first.
  void signIn(const std::string& userId);
  [[nodiscard]] access::Caller caller();

  // Returns the operation's result. A failure fails the test.
  Json call(std::string_view operation, std::initializer_list<JsonMember> arguments = {});
  // Returns the operation's error as "code: message", or "" if it succeeds.
  std::string errorOf(std::string_view operation, std::initializer_list<JsonMember> arguments = {});
  Plan planOf(std::string_view operation, std::initializer_list<JsonMember> arguments);

  // Each of these returns the id of what it created.
  std::string createServer(std::string_view name, const std::vector<std::string>& routes = petRoutes);
  std::string createAgent(std::string_view name, std::initializer_list<Json> tools = {});
  std::string createGateway(std::string_view name);

  // Returns an OpenAPI file with an operation for each route, which is written like "get /pets listPets".
  static std::string specOf(const std::vector<std::string>& routes);
  static Json agentTool(std::string_view serverId, std::string_view name, std::string_view access);
  std::vector<std::string> enabledTools(const std::string& serverId);

  static inline const std::vector<std::string> petRoutes{"get /pets listPets", "get /owners listOwners",
                                                         "post /pets addPet"};

  Instant now = parseInstant("2027-03-10T09:17:00Z").value();
  store::Via via = store::Via::rest;

 private:
  std::string token_;
};

const Operation& operationNamed(std::string_view name);

// Returns an array's strings, or the strings that its objects have under `key`.
std::vector<std::string> stringsOf(JsonView array, std::string_view key = "");

// Writes each change as "label: before -> after", with "none" for an absent value.
std::vector<std::string> changesOf(const Plan& plan);

template <class T>
std::string errorText(const Result<T>& result) {
  return result ? "" : result.error().text();
}

}  // namespace mcpstack::operations
