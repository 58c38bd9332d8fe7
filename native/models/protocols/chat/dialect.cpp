#include "native/models/protocols/chat/dialect.h"

#include <charconv>

#include "native/models/protocols/failures.h"

namespace mcpstack::models {
namespace {

// Returns 5.6 for "gpt-5.6-sol", and 0 for a name without such a number.
double gptVersion(std::string_view id) {
  constexpr std::string_view family = "gpt-";
  const std::size_t at = id.find(family);
  double version = 0;
  if (at != std::string_view::npos) std::from_chars(id.begin() + at + family.size(), id.end(), version);
  // Azure writes 3.5 as "35".
  return version == 35 ? 3.5 : version;
}

}  // namespace

ChatDialect ChatDialect::of(const ModelSettings& settings) {
  const std::string id = lowercase(settings.id);
  // A name such as "openai/gpt-6-sol" or "qwen3:8b" belongs to a server that translates for the model.
  const bool isVendorsOwn = !id.contains('/') && !id.contains(':');
  const std::string_view bare = split(id, '/').back();
  const bool isOSeries = bare.size() > 1 && bare[0] == 'o' && isDigit(bare[1]);
  const bool isMistral = mentionsAny(id, {"stral", "xtral"});
  return {.limitsCompletionTokens = gptVersion(id) >= 5 || isOSeries,
          .turnsReasoningOff = isVendorsOwn && gptVersion(id) >= 5.6,
          .refusesStreamOptions = isVendorsOwn && isMistral,
          .refusesUserAfterTool = isMistral,
          .wantsEveryThought = isVendorsOwn && id.starts_with("deepseek"),
          .refusesWordsBesideThought = id.contains("gpt-oss"),
          .wantsCallSignatures = id.starts_with("gemini") || id.starts_with("models/gemini"),
          .wantsCacheMarks = id.contains("anthropic/"),
          .takesCacheKey = settings.isAtOpenAi()};
}

void ChatDialect::adaptTo(std::string_view providerError) {
  constexpr std::pair<std::string_view, bool ChatDialect::*> signs[] = {
      {"reasoning_effort", &ChatDialect::turnsReasoningOff},
      {"stream_options", &ChatDialect::refusesStreamOptions},
      {"after role 'tool'", &ChatDialect::refusesUserAfterTool},
      {"reasoning_content", &ChatDialect::wantsEveryThought},
      {"both content and thinking", &ChatDialect::refusesWordsBesideThought},
      {"missing a thought_signature", &ChatDialect::wantsCallSignatures}};
  for (const auto& [phrase, trait] : signs) {
    if (providerError.contains(phrase)) this->*trait = true;
  }
  // A limit that is merely too large may be reported under both names too.
  if (providerError.contains("max_tokens") && providerError.contains("max_completion_tokens") &&
      mentionsAny(providerError, {"unsupported", "not supported"})) {
    limitsCompletionTokens = true;
  }
}

}  // namespace mcpstack::models
