#pragma once

#include "native/models/economy/tool_offer.h"
#include "native/models/providers/exchange.h"

namespace mcpstack::models {

// Stands between a prompt and a language model for one step. It tells the model as little as will do, and
// turns what the model answers into calls of the prompt's own tools.
class Briefing {
 public:
  Briefing(const Prompt& prompt, const ModelSettings& settings);

  [[nodiscard]] const ChatRequest& request() const { return request_; }
  void limitOutput(std::int64_t tokens) { request_.maxOutputTokens = tokens; }
  // For a model whose context has proved smaller than its settings say. False if nothing more can go.
  bool shrink();

  Reply interpret(Completion completion);

 private:
  // The newest whole turns that fit. The latest always goes, without its older results if need be.
  [[nodiscard]] std::vector<ChatMessage> history(std::size_t maxBytes) const;
  [[nodiscard]] ChatMessage assistantMessage(const Message& message) const;
  [[nodiscard]] ChatMessage resultMessage(const NamedResult& result) const;

  const Prompt& prompt_;
  std::string model_;
  std::size_t contextBytes_;
  std::size_t maxResultBytes_;
  bool canShowResults_;
  Results results_;
  ToolOffer offer_;
  ChatRequest request_;
};

}  // namespace mcpstack::models
