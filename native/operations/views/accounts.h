#pragma once

#include "native/operations/views/directory.h"
#include "native/store/tables/accounts.h"

namespace mcpstack::views {

struct DemoAccount {
  std::string email;
  std::string password;
  // "Owner"
  std::string name;
  std::string organization;
  // What this account can and cannot do.
  std::string description;
  JSON_FIELDS(email, password, name, organization, description)
};

struct Demo {
  std::vector<DemoAccount> accounts;
  // Suggestions for the home page and the server list, which name the demo's own sample APIs.
  std::vector<std::string> prompts;
  // The sample APIs that lead the directory.
  std::vector<DirectoryEntry> directory;
  JSON_FIELDS(accounts, prompts)
};

struct Instance {
  std::string version;
  // The default: "planner" or PROVIDER:NAME.
  std::string model;
  std::optional<Demo> demo;
  // All that an agent may use.
  std::vector<std::string> models;
  // Where pages, MCP clients and upstreams reach the server, if that was set.
  std::optional<std::string> publicUrl;
  // Where members reach it, if that is somewhere else.
  std::optional<std::string> dashboardUrl;
  JSON_FIELDS(version, model, demo, models, publicUrl, dashboardUrl)
};

struct Session {
  std::string token;
  Instant expiresAt;
  JSON_FIELDS(token, expiresAt)
};

NAMED_ENUM(LinkPurpose, setup, invitation, password_reset)

// A one-time link is /welcome#TOKEN.
struct Link {
  std::string url;
  Instant expiresAt;
  JSON_FIELDS(url, expiresAt)
};

// Redeeming takes `token` and `password`. Setup also takes `email`, `name` and `organizationName`, and an
// invitation for someone without an account takes `name`. With an account, the password is the current one.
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
  // By name.
  std::vector<std::string> revokedKeys;
  JSON_FIELDS(id, name, email, role, joinedAt, revokedKeys)
};

struct MemberRemoved {
  std::string id;
  // By name.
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
  // Shown this once.
  std::string key;
  JSON_FIELDS(id, name, role, key)
};

struct Done {
  std::string id;
  JSON_FIELDS(id)
};

}  // namespace mcpstack::views
