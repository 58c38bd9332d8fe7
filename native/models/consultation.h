#pragma once

#include "native/models/prompt/briefing.h"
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
        briefing_(prompt, provider) {}

  Result<Reply> run(const Listener& listener);

  [[nodiscard]] const std::optional<Usage>& usage() const { return usage_; }
  [[nodiscard]] bool hasShownText() const { return hasShownText_; }

 private:
  Completed tryOnce(const Listener& listener);
  // The files that a user has just sent. Others can be left out, but these are what the request is about.
  [[nodiscard]] std::span<const Attachment> newFiles() const;
  // Null unless the failure is about one of them.
  [[nodiscard]] const Attachment* refusedFile(const ProviderFailure& failure) const;
  // Changes the request where that can cure the failure, and says whether it did.
  bool amendRequest(const ProviderFailure& failure);
  [[nodiscard]] Error reportOf(const ProviderFailure& failure) const;
  void count(const Reservation& reservation, const Tokens& tokens);

  Provider& provider_;
  Budgets& budgets_;
  const Prompt& prompt_;
  const Spender& spender_;
  Briefing briefing_;
  std::optional<Usage> usage_;
  bool hasShownText_ = false;
};

// What a user is told who has sent a file that the model cannot take.
Error unreadable(const Attachment& file);

// Whether a provider seems to have dropped part of a request without saying so, as Ollama does.
bool looksTruncated(std::size_t requestBytes, std::int64_t inputTokens);

}  // namespace mcpstack::models
