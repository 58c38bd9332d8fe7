#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// A tenant of the installation, with the limits of its plan. An absent limit means unlimited.
struct Organization {
  std::string id;
  std::string name;
  std::string plan = "Self-hosted";
  std::optional<std::int64_t> maxServers;
  std::optional<std::int64_t> maxAgents;
  std::optional<std::int64_t> maxGateways;
  std::optional<std::int64_t> monthlyToolCalls;
  std::optional<std::int64_t> monthlyCreditMicros;
  Instant createdAt;
  JSON_FIELDS(id, name, plan, maxServers, maxAgents, maxGateways, monthlyToolCalls, monthlyCreditMicros,
              createdAt)
};

std::optional<Organization> findOrganization(const Sql& sql, std::string_view id);
void saveOrganization(Transaction& transaction, const Organization& organization);

struct User {
  std::string id;
  std::string email;
  std::string name;
  std::string passwordHash;
  Instant createdAt;
  JSON_FIELDS(id, email, name, passwordHash, createdAt)
};

std::optional<User> findUser(const Sql& sql, std::string_view id);
std::optional<User> findUserByEmail(const Sql& sql, std::string_view email);
bool hasUsers(const Sql& sql);
void saveUser(Transaction& transaction, const User& user);

// A member's or API key's role in an organization. Code relies on the order, strongest first.
NAMED_ENUM(Role, owner, admin, developer, viewer)

struct ApiKey {
  std::string id;
  std::string organizationId;
  std::string name;
  Role role = Role::viewer;
  // The key's last characters, by which people tell it from other keys.
  std::string hint;
  std::string createdBy;
  Instant createdAt;
  // The member who created this key, directly or through another API key.
  std::optional<std::string> userId;
  JSON_FIELDS(id, organizationId, name, role, hint, createdBy, createdAt, userId)
};

std::optional<ApiKey> findApiKey(const Sql& sql, std::string_view id);
std::vector<ApiKey> listApiKeys(const Sql& sql, std::string_view organizationId);
void saveApiKey(Transaction& transaction, const ApiKey& key);
// Also deletes the key's token and relationships.
void deleteApiKey(Transaction& transaction, std::string_view id);

}  // namespace mcpstack::store
