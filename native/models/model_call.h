#pragma once

#include "native/models/prompt/prompt_builder.h"
#include "native/models/service.h"

namespace mcpstack::models {

// Gets one reply from a language model, with retries. Each try reserves and settles budget by itself, and no
// retry follows once text has been shown.
class ModelCall {
 public:
  ModelCall(Provider& provider, Budgets& budgets, const Prompt& prompt, const Spender& spender)
      : provider_(provider),
        budgets_(budgets),
        prompt_(prompt),
        spender_(spender),
        builder_(prompt, provider) {}

  Result<Reply> run(const Listener& listener);

  [[nodiscard]] const std::optional<Usage>& usage() const { return usage_; }
  [[nodiscard]] bool hasShownText() const { return hasShownText_; }

 private:
  Completed tryOnce(const Listener& listener);
  // Returns the files that the user has just sent. Unlike older files, they are never left out of the
  // request.
  [[nodiscard]] std::span<const Attachment> newFiles() const;
  // Returns the newly sent file that the failure is about, or null.
  [[nodiscard]] const Attachment* refusedFile(const ProviderFailure& failure) const;
  // Changes the request if that can avoid the failure, and returns whether it did.
  bool amendRequest(const ProviderFailure& failure);
  [[nodiscard]] Error reportOf(const ProviderFailure& failure) const;
  void count(const Reservation& reservation, const Tokens& tokens);

  Provider& provider_;
  Budgets& budgets_;
  const Prompt& prompt_;
  const Spender& spender_;
  PromptBuilder builder_;
  std::optional<Usage> usage_;
  bool hasShownText_ = false;
};

// Makes the error for a user who has sent a file that the model cannot read.
Error unreadableFileError(const Attachment& file);

// Whether a provider seems to have dropped part of a request without saying so, as Ollama does.
bool looksTruncated(std::size_t requestBytes, std::int64_t inputTokens);

}  // namespace mcpstack::models
