#pragma once

#include "native/store/tables/accounts.h"

namespace mcpstack::views {

struct Session {
  std::string token;
  Instant expiresAt;
  JSON_FIELDS(token, expiresAt)
};

NAMED_ENUM(LinkPurpose, setup, invitation, password_reset)

// A one-time link, whose path is /welcome#TOKEN.
struct Link {
  std::string url;
  Instant expiresAt;
  JSON_FIELDS(url, expiresAt)
};

// Says what a one-time link is for, and so what redeeming it takes besides `token` and `password`. Setup also
// takes `email`, `name` and `organizationName`. An invitation takes `name`, unless the address has an
// account, in which case the password is that account's.
struct LinkDetails {
  LinkPurpose purpose = LinkPurpose::setup;
  std::optional<std::string> email;
  std::optional<std::string> organizationName;
  bool hasAccount = false;
  JSON_FIELDS(purpose, email, organizationName, hasAccount)
};

struct Member {
  std::string id;
  std::string name;
  std::string email;
  store::Role role = store::Role::viewer;
  Instant joinedAt;
  JSON_FIELDS(id, name, email, role, joinedAt)
};

struct MemberUpdated : Member {
  // The names of the API keys that the change revoked.
  std::vector<std::string> revokedKeys;
  JSON_FIELDS(id, name, email, role, joinedAt, revokedKeys)
};

struct MemberRemoved {
  std::string id;
  // The names of the API keys that the removal revoked.
  std::vector<std::string> revokedKeys;
  JSON_FIELDS(id, revokedKeys)
};

struct Invitation {
  std::string id;
  std::string email;
  store::Role role = store::Role::viewer;
  Instant expiresAt;
  JSON_FIELDS(id, email, role, expiresAt)
};

struct ResourceGrant {
  std::string resourceId;
  std::string resourceName;
  std::string userId;
  std::string email;
  std::string relation;
  JSON_FIELDS(resourceId, resourceName, userId, email, relation)
};

struct NewApiKey : store::ApiKey {
  // The secret, which is returned only here and is not stored.
  std::string key;
  JSON_FIELDS(id, name, role, key)
};

}  // namespace mcpstack::views
