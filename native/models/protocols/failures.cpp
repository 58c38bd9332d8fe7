#include "native/models/protocols/failures.h"

#include <charconv>
#include <ctime>
#include <format>

#include "native/base/html.h"

namespace mcpstack::models {
namespace {

using Cause = ProviderFailure::Cause;
using Remedy = ProviderFailure::Remedy;

constexpr std::size_t maxDetailBytes = 300;

// Providers send {"error": {…}}, {"error": "…"}, the inner object alone, or one of these in an array.
JsonView errorIn(JsonView body) {
  const JsonView outer = body.isArray() ? body.at(0) : body;
  return outer["error"].exists() ? outer["error"] : outer;
}

// An error inside a stream has no HTTP status, so the status is inferred from its name.
std::int64_t statusNamedBy(JsonView error) {
  constexpr std::pair<std::string_view, int> statuses[] = {
      {"invalid_api_key", 401},  {"authentication_error", 401}, {"rate_limit_exceeded", 429},
      {"rate_limit_error", 429}, {"server_error", 500},         {"api_error", 500},
      {"timeout_error", 504},    {"overloaded_error", 529}};
  for (const auto& [name, status] : statuses) {
    if (error["code"].string() == name || error["type"].string() == name) return status;
  }
  return error["code"].integer();
}

std::optional<std::chrono::milliseconds> parseDelay(std::string_view text, double millisecondsPerUnit) {
  constexpr double aDay = 86'400'000;
  double units = 0;
  const auto [end, problem] = std::from_chars(text.begin(), text.end(), units);
  if (problem != std::errc() || end != text.end() || !(units >= 0)) return std::nullopt;
  return std::chrono::milliseconds(static_cast<std::int64_t>(std::min(units * millisecondsPerUnit, aDay)));
}

std::optional<std::chrono::milliseconds> timeUntil(const std::string& httpDate, Instant now) {
  std::tm date{};
  if (!strptime(httpDate.c_str(), "%a, %d %b %Y %H:%M:%S GMT", &date)) return std::nullopt;
  return std::max(Instant(std::chrono::seconds(timegm(&date))), now) - now;
}

// Gemini gives its delay among an error's details, as "34s".
std::optional<std::chrono::milliseconds> delayIn(JsonView error) {
  for (const JsonView detail : error["details"].items()) {
    const std::string_view delay = detail["retryDelay"].string();
    if (delay.ends_with('s')) return parseDelay(delay.substr(0, delay.size() - 1), 1000);
  }
  return std::nullopt;
}

// OpenRouter's own message only says that a provider failed, and that provider's error is inside it.
std::string detailOf(JsonView error) {
  const JsonView raw = error["metadata"]["raw"];
  if (!raw.isString() && !raw.isObject()) {
    const JsonView message = error.isString() ? error : error["message"];
    return message.exists() && !message.isNull() ? std::string(trim(message.asText())) : "";
  }
  const Json inner = Json::parse(raw.asText()).value_or(Json());
  return std::format("{}: {}", error["metadata"]["provider_name"].string("Its provider"),
                     trim(errorIn(inner)["message"].string(raw.asText())));
}

ProviderFailure classify(int status, JsonView error, std::string_view words, std::string_view apiKey) {
  const std::int64_t code = status != 0 ? status : statusNamedBy(error);

  // A provider's own words are left out here, because they often quote part of the key.
  if (code == 401 || mentionsAny(words, {"invalid_api_key", "api key not valid", "valid api key"})) {
    return causedBy(Cause::key, permanentFailure("The model provider did not accept the API key."));
  }
  if (code == 402 || mentionsAny(words, {"insufficient_quota", "billing_error", "credit balance"})) {
    return causedBy(Cause::credit, permanentFailure("The model provider's account has run out of credit."));
  }
  if (code == 429) {
    return transientFailure("The model provider's rate limit was reached. Wait a moment and try again.");
  }
  if (code == 413 ||
      mentionsAny(words, {"context_length", "context length", "context size", "context window",
                          "context limit", "prompt is too long", "maximum number of tokens"})) {
    return contextOverflow();
  }
  if (code == 529) return transientFailure("The model provider is overloaded. Wait a moment and try again.");

  std::string message = "The model provider reported an error";
  if (status != 0) message += " (HTTP " + std::to_string(status) + ")";
  std::string detail = detailOf(error);
  if (!apiKey.empty()) detail = replaceAll(detail, apiKey, "[key]");
  message += detail.empty() ? "." : ": " + shorten(withoutMarkup(detail), maxDetailBytes);
  if (status / 100 == 3 || status == 404 || status == 405) {
    return causedBy(Cause::address, permanentFailure(std::move(message)));
  }
  const bool isTransient = code == 408 || code == 409 || code >= 500;
  return isTransient ? transientFailure(std::move(message)) : permanentFailure(std::move(message));
}

}  // namespace

bool mentionsAny(std::string_view text, std::initializer_list<std::string_view> phrases) {
  return std::ranges::any_of(phrases, [&](std::string_view phrase) { return text.contains(phrase); });
}

ProviderFailure permanentFailure(std::string message) {
  return {{Code::upstream_failed, std::move(message)}};
}

ProviderFailure transientFailure(std::string message) {
  return {{Code::upstream_failed, std::move(message)}, Remedy::retry};
}

ProviderFailure causedBy(Cause cause, ProviderFailure failure) {
  failure.cause = cause;
  return failure;
}

ProviderFailure contextOverflow() {
  return {{Code::upstream_failed, "The request is too long for the model's context. Ask for less at once."},
          Remedy::sendLess};
}

ProviderFailure lengthLimitReached() {
  return permanentFailure("The model reached its length limit before it finished.");
}

ProviderFailure incompleteStream() {
  return transientFailure("The model's answer broke off before its end. Try again.");
}

ProviderFailure contentFiltered() {
  return permanentFailure("The model provider's content filter stopped the answer.");
}

ProviderFailure stoppedEarly(std::string_view reason) {
  return transientFailure(
      std::format("The model stopped before it finished ({}). Try again.", shorten(reason, 60)));
}

ProviderFailure transportFailure(const Failure& failure) {
  if (failure.code == Code::cancelled) return {{Code::cancelled, "The answer was stopped."}};
  switch (failure.stage) {
    case Stage::timeout:
      return permanentFailure("The model took too long to answer. Try again.");
    case Stage::dns:
    case Stage::connect:
      return causedBy(Cause::address,
                      transientFailure("The model provider could not be reached. " + failure.message));
    case Stage::tls:
      return causedBy(
          Cause::address,
          permanentFailure("No secure connection to the model provider could be made. " + failure.message));
    default:
      return transientFailure("The connection to the model provider failed. " + failure.message);
  }
}

ProviderFailure reportedFailure(int status, JsonView body, std::string_view apiKey) {
  const JsonView error = errorIn(body);
  std::string words = lowercase(error.dump());
  ProviderFailure failure = classify(status, error, words, apiKey);
  failure.retryAfter = delayIn(error);
  failure.providerError = std::move(words);
  return failure;
}

bool refusesReasoning(const ProviderFailure& failure) {
  return mentionsAny(failure.providerError, {"thinking", "signature", "reasoning", "encrypted"});
}

void takeRetryAdvice(ProviderFailure& failure, const Headers& headers, Instant now) {
  const std::string_view shouldRetry = headerValue(headers, "x-should-retry");
  if (shouldRetry == "true") failure.remedy = Remedy::retry;
  if (shouldRetry == "false" && failure.remedy == Remedy::retry) failure.remedy = Remedy::none;

  const std::string retryAfter(headerValue(headers, "Retry-After"));
  auto delay = parseDelay(headerValue(headers, "retry-after-ms"), 1);
  if (!delay) delay = parseDelay(retryAfter, 1000);
  if (!delay) delay = timeUntil(retryAfter, now);
  if (delay) failure.retryAfter = delay;
}

}  // namespace mcpstack::models
