#pragma once

#include "native/models/budget.h"
#include "native/models/providers/provider.h"

namespace mcpstack::models {

// The models that an installation offers besides the planner.
struct Catalog {
  std::string defaultModel{plannerName};
  std::vector<std::unique_ptr<Provider>> providers;

  static Result<Catalog> open(std::string defaultModel, std::vector<ModelSettings> models);
};

// Of all the tries of one step.
struct Usage {
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  // Absent if the model has no price.
  std::optional<std::int64_t> costMicros;
};

struct Step {
  Result<Reply> reply;
  // The one that answered: the planner, where it stood in.
  std::string model;
  // Also of a step that failed or was stopped. Absent if no language model was called.
  std::optional<Usage> usage;
};

// Takes an agent's steps with the model that is meant for it, within its budgets. Safe to share between
// threads.
class Service {
 public:
  Service(Model& planner, Catalog catalog, Budgets budgets)
      : planner_(planner), catalog_(std::move(catalog)), budgets_(std::move(budgets)) {}

  [[nodiscard]] const std::string& defaultModel() const { return catalog_.defaultModel; }
  // The planner first.
  [[nodiscard]] std::vector<std::string> names() const;
  // Whether a run may ask for this model in place of its agent's. A visitor may ask only for the planner.
  [[nodiscard]] Result<> checkRequest(std::string_view model, bool isVisitor) const;

  // All text goes to `onText`, as it comes.
  Step ask(const std::string& model, const Prompt& prompt, const Spender& spender, const OnText& onText);

 private:
  [[nodiscard]] Result<Provider*> providerOf(std::string_view model) const;

  Model& planner_;
  Catalog catalog_;
  Budgets budgets_;
};

}  // namespace mcpstack::models
