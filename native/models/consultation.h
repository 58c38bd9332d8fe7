#pragma once

#include "native/models/economy/briefing.h"
#include "native/models/service.h"

namespace mcpstack::models {

// One step with a language model. Each try is reserved and settled by itself, and none follows once text
// has been shown.
class Consultation {
 public:
  Consultation(Provider& provider, Budgets& budgets, const Prompt& prompt, const Spender& spender)
      : provider_(provider),
        budgets_(budgets),
        prompt_(prompt),
        spender_(spender),
        briefing_(prompt, provider.settings()) {}

  Result<Reply> run(const OnText& onText);

  [[nodiscard]] const std::optional<Usage>& usage() const { return usage_; }
  [[nodiscard]] bool hasShownText() const { return hasShownText_; }

 private:
  Completed tryOnce(const OnText& onText);
  void count(const Reservation& reservation, const Tokens& tokens);

  Provider& provider_;
  Budgets& budgets_;
  const Prompt& prompt_;
  const Spender& spender_;
  Briefing briefing_;
  std::optional<Usage> usage_;
  bool hasShownText_ = false;
};

// Whether a provider seems to have dropped part of a request without saying so, as Ollama does.
bool looksTruncated(std::size_t requestBytes, std::int64_t inputTokens);

}  // namespace mcpstack::models
