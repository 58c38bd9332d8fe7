#include "native/models/provider_errors.h"

#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::size_t maxDetailBytes = 300;

Error modelFailure(std::string message) {
  return {Code::upstream_failed, std::move(message)};
}

// Providers send {"error": {…}}, {"error": "…"}, the inner object alone, or one of these in an array.
JsonView errorIn(JsonView body) {
  const JsonView outer = body.isArray() ? body.at(0) : body;
  return outer["error"].exists() ? outer["error"] : outer;
}

}  // namespace

Error transportError(const Failure& failure) {
  if (failure.code == Code::cancelled) return {Code::cancelled, "The answer was stopped."};
  switch (failure.stage) {
    case Stage::timeout:
      return modelFailure("The model took too long to answer. Try again.");
    case Stage::dns:
    case Stage::connect:
    case Stage::tls:
      return modelFailure("The model provider could not be reached. " + failure.message);
    default:
      return modelFailure("The connection to the model provider failed. " + failure.message);
  }
}

Error providerError(int status, JsonView body, std::string_view apiKey) {
  const JsonView error = errorIn(body);
  const std::int64_t code = status != 0 ? status : error["code"].integer();
  const std::string_view kind = error["code"].string();

  // A provider's own words are left out here, because they often quote part of the key.
  if (code == 401 || kind == "invalid_api_key") {
    return modelFailure("The model provider did not accept the API key. Check the key on the server.");
  }
  if (code == 402 || kind == "insufficient_quota") {
    return modelFailure("The model provider's account has run out of credit.");
  }
  if (code == 429 || kind == "rate_limit_exceeded") {
    return modelFailure("The model provider's rate limit was reached. Wait a moment and try again.");
  }

  std::string message = "The model provider reported an error";
  if (status != 0) message += " (HTTP " + std::to_string(status) + ")";
  std::string detail(trim(error["message"].string(error.string())));
  if (!apiKey.empty()) detail = replaceAll(detail, apiKey, "[key]");
  return modelFailure(message + (detail.empty() ? "." : ": " + shorten(detail, maxDetailBytes)));
}

}  // namespace mcpstack::models
