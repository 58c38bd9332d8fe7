#include "native/models/catalog.h"

#include <format>

#include "native/base/log.h"

namespace mcpstack::models {
namespace {

std::string keyBinding(const store::Model& model) {
  return Json::array({"model", model.name, model.address.value_or("")}).dump();
}

}  // namespace

Catalog::Catalog(store::Database& database, SecretBox box, ModelFlags flags)
    : database_(database), box_(std::move(box)), flags_(std::move(flags)) {
  for (const ModelSettings& settings : flags_.models) {
    if (!settings.price) {
      log::warning(
          settings.name() +
          " has no price, so budgets allow it a million tokens a dollar. Give it one with --models.");
    }
    cache_.push_back({.provider = std::make_shared<Provider>(settings)});
  }
}

std::string Catalog::defaultModel(const store::Sql& sql) const {
  return flags_.defaultModel ? *flags_.defaultModel : chosenDefault(sql);
}

std::string Catalog::chosenDefault(const store::Sql& sql) const {
  const std::optional<std::string> chosen = store::findDefaultModel(sql);
  const bool isOffered = chosen && (fromFlags(*chosen) || store::findModelNamed(sql, *chosen));
  return isOffered ? *chosen : std::string(plannerName);
}

std::vector<std::string> Catalog::names(const store::Sql& sql) const {
  std::vector<std::string> names{std::string(plannerName)};
  for (const ModelSettings& settings : flags_.models) {
    names.push_back(settings.name());
  }
  for (store::Model& model : store::listModels(sql)) {
    if (!fromFlags(model.name)) names.push_back(std::move(model.name));
  }
  return names;
}

const ModelSettings* Catalog::fromFlags(std::string_view name) const {
  const auto found = std::ranges::find(flags_.models, name, &ModelSettings::name);
  return found == flags_.models.end() ? nullptr : &*found;
}

Result<std::shared_ptr<Provider>> Catalog::find(std::string_view name) const {
  const std::vector<store::Model> stored = store::listModels(database_.read());
  const auto model = std::ranges::find(stored, name, &store::Model::name);
  if (model == stored.end() && !fromFlags(name)) {
    return invalid(std::format("This server does not offer the model {}. It offers {}. {}", quote(name),
                               join(names(), ", "), howToAddModels));
  }

  const auto isOutdated = [&](const CachedProvider& cached) {
    const auto current = std::ranges::find(stored, cached.id, &store::Model::id);
    return !cached.id.empty() && (current == stored.end() || current->version != cached.version);
  };
  const std::scoped_lock lock(mutex_);
  std::erase_if(cache_, isOutdated);
  for (const CachedProvider& cached : cache_) {
    if (cached.provider->settings().name() == name) return cached.provider;
  }
  auto provider = std::make_shared<Provider>(TRY(settingsOf(*model)));
  cache_.push_back({model->id, model->version, provider});
  return provider;
}

std::string Catalog::sealKey(const store::Model& model, std::string_view apiKey) const {
  return box_.seal(apiKey, keyBinding(model));
}

Result<ModelSettings> Catalog::settingsOf(const store::Model& model) const {
  const std::optional<std::string> apiKey =
      model.sealedKey ? box_.open(*model.sealedKey, keyBinding(model)) : "";
  if (!apiKey) {
    return invalid(
        std::format("The stored key of {} cannot be read. Paste it again on the Models page.", model.name));
  }
  return makeSettings(model.name, {.baseUrl = model.address.value_or(""), .apiKey = *apiKey}, model.settings);
}

}  // namespace mcpstack::models
