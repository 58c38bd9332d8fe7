#pragma once

#include "native/models/prompt/history.h"

namespace mcpstack::models {

// Builds the smallest sufficient request to a language model for one step, and translates the model's answer
// back into calls of the prompt's own tools.
class PromptBuilder {
 public:
  PromptBuilder(const Prompt& prompt, const Provider& provider);

  // Builds the request, without an output limit. It is not cached, so that no copy of the thread is kept
  // while the model answers.
  [[nodiscard]] ChatRequest request();

  // Halves the history of this and later requests, for a model whose context has proved smaller than its
  // settings say. Returns false if nothing more can be left out.
  bool shrink();
  // Leaves earlier reasoning out of this and later requests. Returns false if there is none.
  bool forgetReasoning();
  // Leaves out all files except those that the user has just sent. Returns false if there are no others.
  bool forgetFiles();

  Reply interpret(Completion completion);

 private:
  [[nodiscard]] HistorySources sources() const {
    return {prompt_, provider_, toolbox_, results_, maxResultBytes_};
  }
  // Rewrites the call as a call of one of the prompt's tools. Returns its result if it must not be run.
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
