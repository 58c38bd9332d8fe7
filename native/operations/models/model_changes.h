#pragma once

#include "native/models/catalog.h"
#include "native/operations/framework/operation.h"
#include "native/operations/views/models.h"

namespace mcpstack::operations {

// What a model may be without, named as the arguments are.
NAMED_ENUM(ModelSetting, address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request)

// What adding, changing and testing a model have in common. Whatever is absent stays as it is.
struct ModelChanges : views::ModelOptions {
  std::optional<std::string> address;
  std::optional<std::string> apiKey;
  std::optional<std::vector<ModelSetting>> clear;
  JSON_FIELDS(address, apiKey, price, contextTokens, maxOutputTokens, timeoutSeconds, request, clear)

  [[nodiscard]] bool isEmpty() const { return toJson(*this).size() == 0; }
  // Fails unless the model is then usable, and if its stored key would go to another address.
  [[nodiscard]] Result<store::Model> applyTo(const models::Catalog& catalog, store::Model model) const;
};

// Absent if the provider has none, or only stands for a protocol that many servers speak.
std::optional<std::string> ownAddressOf(const models::Vendor& vendor);

Plan planModelChange(std::string title, const store::Model& before, const store::Model& after);

}  // namespace mcpstack::operations
