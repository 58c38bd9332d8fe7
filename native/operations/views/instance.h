#pragma once

#include <vector>

#include "native/operations/views/directory.h"

namespace mcpstack::views {

struct DemoAccount {
  std::string email;
  std::string password;
  // A label for the account, such as "Owner".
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
  // The sample APIs, which the directory lists first.
  std::vector<DirectoryEntry> directory;
  JSON_FIELDS(accounts, prompts)
};

struct Instance {
  std::string version;
  // The default model: "planner" or PROVIDER:NAME.
  std::string model;
  std::optional<Demo> demo;
  // The names of all models that an agent may use.
  std::vector<std::string> models;
  // Where pages, MCP clients and upstreams reach the server, if that was set.
  std::optional<std::string> publicUrl;
  // Where members reach the dashboard, if that differs from the public URL.
  std::optional<std::string> dashboardUrl;
  JSON_FIELDS(version, model, demo, models, publicUrl, dashboardUrl)
};

}  // namespace mcpstack::views
