#pragma once

#include "native/base/crypto.h"
#include "native/models/provider.h"
#include "native/store/engine/database.h"
#include "native/store/tables/models.h"

namespace mcpstack::models {

// The values of the --model and --models flags.
struct ModelFlags {
  // This is absent without --model.
  std::optional<std::string> defaultModel;
  std::vector<ModelSettings> models;
};

// The models that an installation offers: those of its flags, and those in its database. A flag wins where
// the two differ. The database is read on every call, so a change holds at once and on every replica. Safe
// to share between threads.
class Catalog {
 public:
  Catalog(store::Database& database, SecretBox box, ModelFlags flags);

  [[nodiscard]] std::string defaultModel() const { return defaultModel(database_.read()); }
  [[nodiscard]] std::string defaultModel(const store::Sql& sql) const;
  // Lists the names of the offered models, starting with the planner.
  [[nodiscard]] std::vector<std::string> names() const { return names(database_.read()); }
  [[nodiscard]] std::vector<std::string> names(const store::Sql& sql) const;
  // Returns the provider of a model. This fails for the planner, which has none.
  [[nodiscard]] Result<std::shared_ptr<Provider>> find(std::string_view name) const;

  [[nodiscard]] const ModelFlags& flags() const { return flags_; }
  // Returns the settings that the flags give for this model, or null.
  [[nodiscard]] const ModelSettings* fromFlags(std::string_view name) const;
  // Returns the default that applies without --model: the administrator's choice if it is still offered, or
  // else the planner.
  [[nodiscard]] std::string chosenDefault(const store::Sql& sql) const;

  // Encrypts an API key for the model's `sealedKey`. It decrypts only while the model's name and address are
  // unchanged.
  [[nodiscard]] std::string sealKey(const store::Model& model, std::string_view apiKey) const;
  // Validates a model that is or is about to be stored, and decrypts its key.
  [[nodiscard]] Result<ModelSettings> settingsOf(const store::Model& model) const;

 private:
  struct CachedProvider {
    // These identify the stored model that the provider was made from. The id is empty for a model from a
    // flag.
    std::string id;
    std::int64_t version = 0;
    std::shared_ptr<Provider> provider;
  };

  store::Database& database_;
  SecretBox box_;
  ModelFlags flags_;

  mutable std::mutex mutex_;
  // Providers are cached because they have open connections, and have learnt which request format their model
  // takes.
  mutable std::vector<CachedProvider> cache_;
};

// This sentence ends an error about a model that is not offered.
inline constexpr std::string_view howToAddModels =
    "The installation's administrator can connect others on the dashboard's Models page.";

}  // namespace mcpstack::models
