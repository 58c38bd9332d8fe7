#pragma once

#include "native/net/url.h"
#include "shared/core/codec.h"

namespace mcpstack::models {

inline constexpr std::string_view plannerName = "planner";

struct Vendor;

// US dollars for a million tokens, which is also millionths of a dollar for one.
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
  // As its provider knows it.
  std::string id;
  net::Url baseUrl;
  // May be empty, for a local server that asks for none.
  std::string apiKey;

  std::optional<Price> price;
  std::int64_t contextTokens = 128'000;
  // Thinking counts toward it, and can take tens of thousands.
  std::int64_t maxOutputTokens = 32'000;
  // For one whole reply. Generous, because a local model on a CPU is slow.
  std::int64_t timeoutSeconds = 600;
  // Members to put in every request. A null one is taken out.
  Json request;
  JSON_FIELDS(price, contextTokens, maxOutputTokens, timeoutSeconds, request)

  // "openai:NAME"
  [[nodiscard]] std::string name() const;
  [[nodiscard]] bool isAtOpenAi() const;
};

// Where a model is reached. The two names are what an error calls the address and the key.
struct Access {
  // Empty for the vendor's own.
  std::string baseUrl;
  std::string apiKey;
  std::string_view baseUrlName = "The address";
  std::string_view apiKeyName = "The API key";
};

// Checks a model's name, its access and its `entry`, which has the form of one in the --models file.
Result<ModelSettings> makeSettings(std::string_view name, const Access& access, JsonView entry);

// The models of the file's text, and the default one unless it is the planner. Addresses and keys come
// from the environment.
Result<std::vector<ModelSettings>> readSettings(std::string_view defaultModel, std::string_view fileText);

}  // namespace mcpstack::models
