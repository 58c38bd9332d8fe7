#pragma once

#include "native/models/budget/budgets.h"
#include "native/models/catalog.h"

namespace mcpstack::models {

// The tokens and cost of one step, summed over all its tries.
struct Usage {
  std::int64_t inputTokens = 0;
  std::int64_t outputTokens = 0;
  // The part of the input tokens that the provider read from its cache.
  std::int64_t cachedTokens = 0;
  // The cost is absent if the model has no price.
  std::optional<std::int64_t> costMicros;
};

struct Step {
  Result<Reply> reply;
  // The model that answered. After a fallback this is the planner.
  std::string model;
  // A step that failed or was stopped has usage too. It is absent if no language model was called.
  std::optional<Usage> usage;
};

// Runs an agent's steps with the chosen model, within the agent's budgets. It is safe to share between
// threads.
class Service {
 public:
  Service(Model& planner, const Catalog& catalog, Budgets& budgets)
      : planner_(planner), catalog_(catalog), budgets_(budgets) {}

  [[nodiscard]] std::string defaultModel() const { return catalog_.defaultModel(); }
  // Fails unless a run may ask for this model in place of its agent's. A visitor may ask only for the
  // planner.
  [[nodiscard]] Result<> checkRequest(std::string_view model, bool isVisitor) const;

  Step ask(const std::string& model, const Prompt& prompt, const Spender& spender, const Listener& listener);

 private:
  Step askPlanner(const Prompt& prompt, const OnText& onText);

  Model& planner_;
  const Catalog& catalog_;
  Budgets& budgets_;
};

}  // namespace mcpstack::models
