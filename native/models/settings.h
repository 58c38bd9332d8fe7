#pragma once

#include "shared/core/codec.h"

namespace mcpstack::models {

inline constexpr std::string_view plannerName = "planner";

NAMED_ENUM(Protocol, openai, anthropic)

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
  Protocol protocol = Protocol::openai;
  // As its provider knows it.
  std::string id;
  std::string baseUrl;
  // May be empty, for a local server that asks for none.
  std::string apiKey;

  std::optional<Price> price;
  std::int64_t contextTokens = 128'000;
  std::int64_t maxOutputTokens = 4096;
  // For one whole reply. Generous, because a local model on a CPU is slow.
  std::int64_t timeoutSeconds = 600;
  // Members to put in every request. A null one is taken out.
  Json request;
  JSON_FIELDS(price, contextTokens, maxOutputTokens, timeoutSeconds, request)

  // "openai:NAME"
  [[nodiscard]] std::string name() const { return std::string(nameOf(protocol)) + ":" + id; }
};

// The models of the file's text, and the default one unless it is the planner. Addresses and keys come
// from the environment.
Result<std::vector<ModelSettings>> readSettings(std::string_view defaultModel, std::string_view fileText);

}  // namespace mcpstack::models
