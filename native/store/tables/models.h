#pragma once

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// A language model that the installation's administrator has connected.
struct Model {
  std::string id;
  // PROVIDER:NAME, by which agents choose it.
  std::string name;
  // Absent for the provider's own.
  std::optional<std::string> address;
  // Encrypted. It opens only for this name and address.
  std::optional<std::string> sealedKey;
  // In the form of an entry of the --models file.
  Json settings = Json::object();
  // Counts changes, so that each replica can tell when what it keeps in memory is out of date.
  std::int64_t version = 0;
  JSON_FIELDS(id, name, address, sealedKey, settings, version)
};

std::optional<Model> findModel(const Sql& sql, std::string_view id);
std::optional<Model> findModelNamed(const Sql& sql, std::string_view name);
// By name.
std::vector<Model> listModels(const Sql& sql);
// Advances the model's version.
void saveModel(Transaction& transaction, Model& model);
void deleteModel(Transaction& transaction, std::string_view id);

// The name that the administrator chose last. It may also be the planner's, or that of a model from a flag.
std::optional<std::string> findDefaultModel(const Sql& sql);
void saveDefaultModel(Transaction& transaction, std::string_view name);

struct AgentOfModel {
  std::string name;
  std::string organizationId;
  JSON_FIELDS(name, organizationId)
};

// The agents of every organization that name this model, or without a model, those that use the default.
// The built-in agents are left out.
std::vector<AgentOfModel> listAgentsOfModel(const Sql& sql, const std::optional<std::string>& model);

}  // namespace mcpstack::store
