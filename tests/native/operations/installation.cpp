#include "tests/native/operations/installation.h"

#include "native/operations/accounts/sessions.h"
#include "shared/core/text.h"

namespace mcpstack::operations {

Installation::Installation() : RegistryFixture([this] { return now; }) {
  addOrganization("org_acme");
  for (const std::string_view role : namesOf<store::Role>) {
    const store::User user{.id = "usr_" + std::string(role), .email = std::string(role) + "@example.test"};
    database.write([&](Transaction& transaction) { store::saveUser(transaction, user); });
    assignRole(user.id, enumFrom<store::Role>(role).value(), "org_acme");
  }
  signIn("usr_owner");
}

void Installation::addOrganization(const std::string& id) {
  database.write([&](Transaction& transaction) {
    store::saveOrganization(transaction, {.id = id, .name = "Acme", .createdAt = now});
  });
}

void Installation::assignRole(const std::string& userId, store::Role role,
                              const std::string& organizationId) {
  database.write([&](Transaction& transaction) {
    access::assign(transaction, userId, access::relationOf(role),
                   access::Object::organization(organizationId), now);
  });
}

void Installation::signIn(const std::string& userId) {
  token_ = database.write(
      [&](Transaction& transaction) { return startSession(transaction, userId, now, "org_acme").token; });
}

access::Caller Installation::caller() {
  access::Caller signedIn = access::authenticate(database.read(), token_, now).value();
  signedIn.route.via = via;
  return signedIn;
}

Json Installation::call(std::string_view operation, std::initializer_list<JsonMember> arguments) {
  const Result<Json> result = registry.execute(caller(), operationNamed(operation), Json::object(arguments));
  EXPECT_EQ(errorText(result), "") << operation;
  return result.value_or(Json());
}

std::string Installation::errorOf(std::string_view operation, std::initializer_list<JsonMember> arguments) {
  return errorText(registry.execute(caller(), operationNamed(operation), Json::object(arguments)));
}

Plan Installation::planOf(std::string_view operation, std::initializer_list<JsonMember> arguments) {
  return fromJson<Plan>(
      call("previewWrite", {{"operation", operation}, {"arguments", Json::object(arguments)}}));
}

std::string Installation::createServer(std::string_view name, const std::vector<std::string>& routes) {
  return call("mcpstackCreateMcpServer", {{"name", name}, {"openApiSpec", specOf(routes)}})["id"]
      .copyString();
}

std::string Installation::createAgent(std::string_view name, std::initializer_list<Json> tools) {
  return call("mcpstackCreateAgent", {{"name", name}, {"tools", Json::array(tools)}})["id"].copyString();
}

std::string Installation::createGateway(std::string_view name) {
  return call("mcpstackCreateGateway", {{"name", name}})["id"].copyString();
}

std::string Installation::specOf(const std::vector<std::string>& routes) {
  Json paths = Json::object();
  for (const std::string& route : routes) {
    const std::vector<std::string_view> words = split(route, ' ');
    Json methods = paths[words[1]];
    methods.add(words[0], Json::object({{"operationId", words[2]}}));
    paths.set(words[1], std::move(methods));
  }
  Json spec = Json::literal(R"({"openapi": "3.0.3", "info": {"title": "Pets", "version": "1"},
                                "servers": [{"url": "https://pets.example.test/v1"}]})");
  return spec.add("paths", std::move(paths)).dump();
}

Json Installation::agentTool(std::string_view serverId, std::string_view name, std::string_view access) {
  return Json::object({{"serverId", serverId}, {"toolName", name}, {"access", access}});
}

std::vector<std::string> Installation::enabledTools(const std::string& serverId) {
  std::vector<std::string> names;
  for (const store::ToolSummary& tool : store::listToolSummaries(database.read(), serverId)) {
    if (tool.enabled) names.push_back(tool.name);
  }
  std::ranges::sort(names);
  return names;
}

const Operation& operationNamed(std::string_view name) {
  const Operation* operation = findOperation(name);
  if (!operation) throw std::invalid_argument("No operation is named " + std::string(name));
  return *operation;
}

std::vector<std::string> stringsOf(JsonView array, std::string_view key) {
  std::vector<std::string> strings;
  for (const JsonView item : array.items()) {
    strings.push_back((key.empty() ? item : item[key]).copyString());
  }
  return strings;
}

std::vector<std::string> changesOf(const Plan& plan) {
  std::vector<std::string> changes;
  changes.reserve(plan.changes.size());
  for (const PlannedChange& change : plan.changes) {
    changes.push_back(change.label + ": " + change.before.value_or("none") + " -> " +
                      change.after.value_or("none"));
  }
  return changes;
}

}  // namespace mcpstack::operations
