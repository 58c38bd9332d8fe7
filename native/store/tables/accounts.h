#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// An absent limit is no limit.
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

// Strongest first.
NAMED_ENUM(Role, owner, admin, developer, viewer)

struct ApiKey {
  std::string id;
  std::string organizationId;
  std::string name;
  Role role = Role::viewer;
  // The key's last characters, to tell it from others.
  std::string hint;
  std::string createdBy;
  Instant createdAt;
  // The member who made it, or who made the key that made it.
  std::optional<std::string> userId;
  JSON_FIELDS(id, organizationId, name, role, hint, createdBy, createdAt, userId)
};

std::optional<ApiKey> findApiKey(const Sql& sql, std::string_view id);
std::vector<ApiKey> listApiKeys(const Sql& sql, std::string_view organizationId);
void saveApiKey(Transaction& transaction, const ApiKey& key);
// With its token and its relationships.
void deleteApiKey(Transaction& transaction, std::string_view id);

// Values that belong to the installation as a whole.
std::optional<std::string> findSetting(const Sql& sql, std::string_view name);
void saveSetting(Transaction& transaction, std::string_view name, std::string_view value);

}  // namespace mcpstack::store
