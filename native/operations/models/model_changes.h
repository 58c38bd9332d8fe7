#pragma once

#include "native/models/catalog.h"
#include "native/operations/framework/arguments.h"
#include "native/operations/framework/operation.h"
#include "native/operations/views/models.h"

namespace mcpstack::operations {

// The settings that `clear` can remove from a model, named as their arguments are.
NAMED_ENUM(ModelSetting, address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request)

// The arguments that adding, changing and testing a model share. A setting that is absent stays as it is.
struct ModelChanges {
  ARGUMENT(std::optional<std::string>, address,
           {.description = "The provider's base URL, if it is not the usual one.", .maxLength = 2000});
  ARGUMENT(std::optional<std::string>, apiKey,
           {.description = "The provider's key. It is stored encrypted.", .maxLength = 8000, .secret = true});
  ARGUMENT(std::optional<models::Price>, price, {.description = "US dollars for a million tokens."});
  ARGUMENT(std::optional<std::int64_t>, contextTokens,
           {.description = "The model's context size. The default is 128,000."});
  ARGUMENT(std::optional<std::int64_t>, maxOutputTokens,
           {.description = "The most that it may write in one step, thinking included."});
  ARGUMENT(std::optional<std::int64_t>, timeoutSeconds,
           {.description = "How long one step may take. The default is 600."});
  ARGUMENT(std::optional<Json>, request, {.description = "JSON members to put in every request."});
  ARGUMENT(std::optional<std::vector<ModelSetting>>, clear,
           {.description = "Settings to remove, so that their defaults apply.", .minItems = 1});
  JSON_FIELDS(address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request, clear)

  [[nodiscard]] bool isEmpty() const { return toJson(*this).size() == 0; }
  // Returns the changed model. Fails if it would be unusable, or if its stored key would go to another
  // address.
  [[nodiscard]] Result<store::Model> applyTo(const models::Catalog& catalog, store::Model model) const;
};

// Returns the provider's usual base URL. Returns nothing if it has none, or only stands for a protocol that
// many servers speak.
std::optional<std::string> defaultAddressOf(const models::Vendor& vendor);

Plan planModelChange(std::string title, const store::Model& before, const store::Model& after);

}  // namespace mcpstack::operations
