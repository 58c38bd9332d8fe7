#pragma once

#include "native/net/url.h"
#include "shared/core/codec.h"

namespace mcpstack::models {

inline constexpr std::string_view plannerName = "planner";

struct Vendor;

// Prices are in US dollars for a million tokens, which equals millionths of a dollar for one token.
struct Price {
  double input = 0;
  double output = 0;
  std::optional<double> cacheRead;
  std::optional<double> cacheWrite;
  JSON_FIELDS(input, output, cacheRead, cacheWrite)
};

// A language model that this installation offers.
struct ModelSettings {
  const Vendor* vendor = nullptr;
  // The model's name at its provider.
  std::string id;
  net::Url baseUrl;
  // The key may be empty, for a local server that asks for none.
  std::string apiKey;

  std::optional<Price> price;
  std::int64_t contextTokens = 128'000;
  // Reasoning counts toward this limit, and can take tens of thousands of tokens.
  std::int64_t maxOutputTokens = 32'000;
  // The timeout covers one whole reply. It is generous, because a local model on a CPU is slow.
  std::int64_t timeoutSeconds = 600;
  // These members are added to every request's body. A null member removes the one of its name.
  Json request;
  JSON_FIELDS(price, contextTokens, maxOutputTokens, timeoutSeconds, request)

  // Returns the full name, such as "openai:gpt-5".
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool isAtOpenAi() const;
};

// The address and key with which a model is reached, and what error messages call them.
struct Access {
  // An empty address stands for the vendor's default.
  std::string baseUrl;
  std::string apiKey;
  std::string_view baseUrlName = "The address";
  std::string_view apiKeyName = "The API key";
};

// Validates a model's name, address and key, and its `entry`, which has the form of one in the --models file.
Result<ModelSettings> makeSettings(std::string_view name, const Access& access, JsonView entry);

// Returns the models of a --models file, and the default model unless it is the planner. Addresses and keys
// come from the environment.
Result<std::vector<ModelSettings>> readSettings(std::string_view defaultModel, std::string_view fileText);

}  // namespace mcpstack::models
