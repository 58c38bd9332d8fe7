#pragma once

#include "native/models/economy/tool_offer.h"
#include "native/models/providers/exchange.h"

namespace mcpstack::models {

// Stands between a prompt and a language model for one step. It tells the model as little as will do, and
// turns what the model answers into calls of the prompt's own tools.
class Briefing {
 public:
  Briefing(const Prompt& prompt, const ModelSettings& settings);

  // Made afresh each time, so that no copy of the thread is kept while the model answers.
  [[nodiscard]] ChatRequest request(std::int64_t maxOutputTokens) const;
  // For a model whose context has proved smaller than its settings say. False if nothing more can go.
  bool shrink();

  Reply interpret(Completion completion);

 private:
  // The newest whole turns that fit. The latest always goes, without its older results if need be.
  [[nodiscard]] std::vector<ChatMessage> history(std::size_t maxBytes) const;
  [[nodiscard]] ChatMessage assistantMessage(const Message& message) const;
  [[nodiscard]] ChatMessage resultMessage(const NamedResult& result) const;
  [[nodiscard]] Result<Json> fillRenderCall(const Tool& renderer, JsonView arguments);

  const Prompt& prompt_;
  std::string model_;
  std::size_t contextBytes_;
  std::size_t maxResultBytes_;
  bool canShowResults_;
  Results results_;
  ToolOffer offer_;
  // What shrink() has left for the messages.
  std::optional<std::size_t> shrunkHistoryBytes_;
};

}  // namespace mcpstack::models
