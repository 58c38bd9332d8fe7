#pragma once

#include "native/models/settings.h"

namespace mcpstack::views {

struct ModelProvider {
  // The PROVIDER in a model's name, PROVIDER:NAME.
  std::string id;
  std::string name;
  // The provider's usual base URL. It is absent if the administrator has to give one.
  std::optional<std::string> address;
  JSON_FIELDS(id, name, address)
};

// What an entry of the --models file may hold. Whatever is absent has its default.
struct ModelOptions {
  std::optional<models::Price> price;
  std::optional<std::int64_t> contextTokens;
  std::optional<std::int64_t> maxOutputTokens;
  std::optional<std::int64_t> timeoutSeconds;
  std::optional<Json> request;
  JSON_FIELDS(price, contextTokens, maxOutputTokens, timeoutSeconds, request)
};

NAMED_ENUM(ModelSource, stored, flags)

struct Model : ModelOptions {
  // Only a stored model has an id, and only a stored model can be changed.
  std::optional<std::string> id;
  // The name has the form PROVIDER:NAME.
  std::string name;
  ModelSource source = ModelSource::stored;
  bool isDefault = false;
  // The base URL. It is absent if the provider's usual one is used.
  std::optional<std::string> address;
  bool hasKey = false;
  // Why agents cannot use this stored model, if they cannot.
  std::optional<std::string> problem;
  JSON_FIELDS(id, name, source, isDefault, address, hasKey, price, contextTokens, maxOutputTokens,
              timeoutSeconds, request, problem)
};

struct DefaultModel {
  // The default model that is in effect.
  std::string model;
  // The administrator's choice, which is in effect unless the server was started with --model.
  std::string chosen;
  bool isSetByFlag = false;
  JSON_FIELDS(model, chosen, isSetByFlag)
};

struct ModelList {
  std::vector<Model> items;
  DefaultModel defaultModel;
  JSON_FIELDS(items, defaultModel)
};

}  // namespace mcpstack::views
