#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// A language model that the installation's administrator has connected.
struct Model {
  std::string id;
  // PROVIDER:NAME, by which agents choose it.
  std::string name;
  // The base URL. It is absent if the provider's usual one is used.
  std::optional<std::string> address;
  // The API key, encrypted so that it decrypts only for this name and address.
  std::optional<std::string> sealedKey;
  // The options, in the form of an entry of the --models file.
  Json settings = Json::object();
  // Goes up with every change, so that each replica can tell when its cached copy is out of date.
  std::int64_t version = 0;
  JSON_FIELDS(id, name, address, sealedKey, settings, version)
};

std::optional<Model> findModel(const Sql& sql, std::string_view id);
std::optional<Model> findModelNamed(const Sql& sql, std::string_view name);
// Lists all stored models, sorted by name.
std::vector<Model> listModels(const Sql& sql);
// Increments `model.version` before storing it.
void saveModel(Transaction& transaction, Model& model);
void deleteModel(Transaction& transaction, std::string_view id);

// Returns the name that the administrator last chose as the default. It need not be a stored model's: it may
// be the planner's, or come from a flag.
std::optional<std::string> findDefaultModel(const Sql& sql);
void saveDefaultModel(Transaction& transaction, std::string_view name);

struct AgentOfModel {
  std::string name;
  std::string organizationId;
  JSON_FIELDS(name, organizationId)
};

// Lists the agents of all organizations that have chosen `model`, or that use the default if `model` is
// absent. Built-in agents are left out.
std::vector<AgentOfModel> listAgentsOfModel(const Sql& sql, const std::optional<std::string>& model);

}  // namespace mcpstack::store
