#include "native/models/catalog.h"

#include <format>

#include "native/base/log.h"

namespace mcpstack::models {

Catalog::Catalog(std::string defaultModel, std::vector<ModelSettings> models)
    : defaultModel_(std::move(defaultModel)) {
  for (ModelSettings& settings : models) {
    if (!settings.price) {
      log::warning(
          settings.name() +
          " has no price, so budgets allow it a million tokens a dollar. Give it one with --models.");
    }
    providers_.push_back(std::make_shared<Provider>(std::move(settings)));
  }
}

std::vector<std::string> Catalog::names() const {
  std::vector<std::string> names{std::string(plannerName)};
  for (const auto& provider : providers_) {
    names.push_back(provider->settings().name());
  }
  return names;
}

Result<std::shared_ptr<Provider>> Catalog::find(std::string_view name) const {
  for (const auto& provider : providers_) {
    if (provider->settings().name() == name) return provider;
  }
  return invalid(std::format("This server does not offer the model {}. It offers {}.", quote(name),
                             join(names(), ", ")));
}

}  // namespace mcpstack::models
