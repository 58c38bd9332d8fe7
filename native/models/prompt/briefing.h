#pragma once

#include "native/models/prompt/history.h"

namespace mcpstack::models {

// Stands between a prompt and a language model for one step. It tells the model as little as will do, and
// turns what the model answers into calls of the prompt's own tools.
class Briefing {
 public:
  Briefing(const Prompt& prompt, const Provider& provider);

  // Made afresh each time, so that no copy of the thread is kept while the model answers. It has no limit on
  // output yet.
  [[nodiscard]] ChatRequest request();

  // Each of these makes this and later requests smaller, and is false if there is nothing left to take out.
  // For a model whose context has proved smaller than its settings say.
  bool shrink();
  bool forgetReasoning();
  // All but those that a user has just sent.
  bool forgetFiles();

  Reply interpret(Completion completion);

 private:
  [[nodiscard]] HistorySources sources() const {
    return {prompt_, provider_, toolbox_, results_, maxResultBytes_};
  }
  // Makes the call one of the prompt's tools. Gives its result if it must not be run.
  std::optional<Result<std::string>> resolve(ToolCall& call, Json arguments);
  [[nodiscard]] Result<Json> fillRenderCall(const Tool& renderer, JsonView arguments);

  const Prompt& prompt_;
  const Provider& provider_;
  std::size_t contextBytes_;
  std::size_t maxResultBytes_;
  // The window and the frontend tools as the thread's earlier steps left them.
  StepRecord earlier_;
  Window window_;
  Results results_;
  Toolbox toolbox_;
  // The digest of the latest request.
  std::string prefix_;
};

}  // namespace mcpstack::models
