#pragma once

#include "native/base/crypto.h"
#include "native/models/provider.h"
#include "native/store/engine/database.h"
#include "native/store/tables/models.h"

namespace mcpstack::models {

// What --model and --models give.
struct ModelFlags {
  // Absent without --model.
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
  // The planner first.
  [[nodiscard]] std::vector<std::string> names() const { return names(database_.read()); }
  [[nodiscard]] std::vector<std::string> names(const store::Sql& sql) const;
  // Fails for the planner, which has no provider.
  [[nodiscard]] Result<std::shared_ptr<Provider>> find(std::string_view name) const;

  [[nodiscard]] const ModelFlags& flags() const { return flags_; }
  // Null unless a flag gives a model of this name.
  [[nodiscard]] const ModelSettings* fromFlags(std::string_view name) const;
  // The default when there is no --model: the administrator's choice while it is offered, or else the
  // planner.
  [[nodiscard]] std::string chosenDefault(const store::Sql& sql) const;

  // A value for the model's `sealedKey`. It opens only while the name and the address stay as they are.
  [[nodiscard]] std::string sealKey(const store::Model& model, std::string_view apiKey) const;
  // Checks a stored model, or one that is about to be stored, and opens its key.
  [[nodiscard]] Result<ModelSettings> settingsOf(const store::Model& model) const;

 private:
  struct KeptProvider {
    // Of the stored model that it was made from. The id is empty for a model from a flag.
    std::string id;
    std::int64_t version = 0;
    std::shared_ptr<Provider> provider;
  };

  store::Database& database_;
  SecretBox box_;
  ModelFlags flags_;

  mutable std::mutex mutex_;
  // A provider has open connections, and has learnt which form of request its model takes.
  mutable std::vector<KeptProvider> kept_;
};

// Ends an error about a model that is not offered.
inline constexpr std::string_view howToAddModels =
    "The installation's administrator can connect others on the dashboard's Models page.";

}  // namespace mcpstack::models
