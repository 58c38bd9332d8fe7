#include "native/operations/models/model_changes.h"

#include <format>

#include "native/models/vendors.h"
#include "native/operations/common/plans.h"
#include "native/operations/common/url_queries.h"

namespace mcpstack::operations {
namespace {

std::optional<std::string> trimmedOrAbsent(std::string_view text) {
  return trim(text).empty() ? std::nullopt : std::optional<std::string>(trim(text));
}

// Without this, a key for some other server would go to OpenAI when its address is forgotten.
Result<> requireAddress(const store::Model& model) {
  const models::Vendor* vendor = models::findVendor(split(model.name, ':').front());
  if (model.address || !vendor || defaultAddressOf(*vendor)) return {};
  return invalid(std::format("Give the address of the server that has {}.", model.name));
}

std::optional<std::string> describePrice(const std::optional<models::Price>& price) {
  if (!price) return std::nullopt;
  std::string text = std::format("${} input, ${} output", price->input, price->output);
  if (price->cacheRead) text += std::format(", ${} cache read", *price->cacheRead);
  if (price->cacheWrite) text += std::format(", ${} cache write", *price->cacheWrite);
  return text;
}

}  // namespace

Result<store::Model> ModelChanges::applyTo(const models::Catalog& catalog, store::Model model) const {
  const Json given = toJson(*this);
  const std::optional<std::string> addressOfKey = model.address;
  for (const ModelSetting setting : clear.value_or(std::vector<ModelSetting>())) {
    if (given[nameOf(setting)].exists()) {
      return invalid(std::format("{} cannot be both set and cleared.", nameOf(setting)));
    }
    if (setting == ModelSetting::address) model.address.reset();
    if (setting == ModelSetting::apiKey) model.sealedKey.reset();
    model.settings.take(nameOf(setting));
  }
  const Json options = toJson(fromJson<views::ModelOptions>(given));
  for (const auto [name, value] : options.members()) {
    model.settings.set(name, value);
  }

  if (address) model.address = trimmedOrAbsent(*address);
  TRY(requireAddress(model));
  if (apiKey) {
    if (trim(*apiKey).empty()) return invalid("The API key is blank.");
    model.sealedKey = catalog.sealKey(model, trim(*apiKey));
  } else if (model.sealedKey && model.address != addressOfKey) {
    return invalid("The stored key is only ever sent to the address that it was given for. Paste it again.");
  }
  TRY(catalog.settingsOf(model));
  return model;
}

std::optional<std::string> defaultAddressOf(const models::Vendor& vendor) {
  const auto owner = std::ranges::find(models::vendors(), vendor.baseUrl, &models::Vendor::baseUrl);
  return owner->id == vendor.id ? trimmedOrAbsent(vendor.baseUrl) : std::nullopt;
}

Plan planModelChange(std::string title, const store::Model& before, const store::Model& after) {
  Plan plan{std::move(title)};
  addChange(plan, "Model", before.name, after.name);
  addChange(plan, "Address", before.address, after.address);
  hideQueries(plan.changes);
  if (before.sealedKey != after.sealedKey) {
    addChange(plan, "API key", before.sealedKey ? "old" : "", after.sealedKey ? "new" : "");
  }
  addChange(plan, "Price of a million tokens",
            describePrice(fromJson<views::ModelOptions>(before.settings).price),
            describePrice(fromJson<views::ModelOptions>(after.settings).price));

  constexpr std::pair<std::string_view, std::string_view> labels[] = {
      {"contextTokens", "Context size"},
      {"maxOutputTokens", "Output limit"},
      {"timeoutSeconds", "Timeout in seconds"},
      {"request", "Request members"}};
  for (const auto& [name, label] : labels) {
    const auto textOf = [&](JsonView settings) {
      return settings[name].exists() ? settings[name].dump() : "";
    };
    addChange(plan, label, textOf(before.settings), textOf(after.settings));
  }
  if (!after.settings["price"].exists()) {
    plan.notes.emplace_back("It has no price, so budgets allow it a million tokens a dollar.");
  }
  return plan;
}

}  // namespace mcpstack::operations
