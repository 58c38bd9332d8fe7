#pragma once

#include "native/models/settings.h"

namespace mcpstack::views {

struct ModelProvider {
  // What a model's name has before its colon.
  std::string id;
  std::string name;
  // Absent where the administrator has to give one.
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
  // Only a stored model has one, and only such a model can be changed.
  std::optional<std::string> id;
  // PROVIDER:NAME
  std::string name;
  ModelSource source = ModelSource::stored;
  bool isDefault = false;
  // Absent for the provider's own.
  std::optional<std::string> address;
  bool hasKey = false;
  // Why agents do not get this model as it is stored.
  std::optional<std::string> problem;
  JSON_FIELDS(id, name, source, isDefault, address, hasKey, price, contextTokens, maxOutputTokens,
              timeoutSeconds, request, problem)
};

struct DefaultModel {
  // The one in effect.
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
