#pragma once

#include "native/models/provider.h"

namespace mcpstack::models {

// The models that an installation offers. Safe to share between threads.
class Catalog {
 public:
  Catalog(std::string defaultModel, std::vector<ModelSettings> models);

  [[nodiscard]] std::string defaultModel() const { return defaultModel_; }
  // The planner first.
  [[nodiscard]] std::vector<std::string> names() const;
  // Fails for the planner, which has no provider.
  [[nodiscard]] Result<std::shared_ptr<Provider>> find(std::string_view name) const;

 private:
  std::string defaultModel_;
  std::vector<std::shared_ptr<Provider>> providers_;
};

}  // namespace mcpstack::models
