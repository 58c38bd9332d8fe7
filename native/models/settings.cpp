#include "native/models/settings.h"

#include <format>

#include "native/base/environment.h"
#include "native/base/headers.h"
#include "native/models/vendors.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::models {
namespace {

constexpr std::string_view entrySchema = R"({
  "type": "object", "additionalProperties": false,
  "properties": {
    "price": {
      "type": "object", "additionalProperties": false, "required": ["input", "output"],
      "properties": {
        "input": {"$ref": "#/$defs/dollars"}, "output": {"$ref": "#/$defs/dollars"},
        "cacheRead": {"$ref": "#/$defs/dollars"}, "cacheWrite": {"$ref": "#/$defs/dollars"}
      }
    },
    "contextTokens": {"type": "integer", "minimum": 2048, "maximum": 100000000},
    "maxOutputTokens": {"type": "integer", "minimum": 16, "maximum": 1000000},
    "timeoutSeconds": {"type": "integer", "minimum": 1, "maximum": 3600},
    "request": {"type": "object"}
  },
  "$defs": {"dollars": {"type": "number", "minimum": 0, "maximum": 10000}}
})";

Result<const Vendor*> vendorOf(std::string_view name) {
  const std::size_t colon = name.find(':');
  const Vendor* vendor = findVendor(name.substr(0, colon));
  if (vendor && colon != std::string_view::npos && colon + 1 < name.size()) return vendor;
  return invalid(std::format("A model must be planner or PROVIDER:NAME, not {}. The providers are {}.",
                             quote(name), join(vendors() | std::views::transform(&Vendor::id), ", ")));
}

Result<net::Url> baseUrlOf(const Vendor& vendor, const Access& access) {
  if (access.baseUrl.empty() && vendor.baseUrl.empty()) {
    return invalid(std::format("{} is missing, and {} has no default.", access.baseUrlName, vendor.label));
  }
  Result<net::Url> url = net::Url::parse(access.baseUrl.empty() ? vendor.baseUrl : access.baseUrl);
  if (!url) return invalid(std::format("{} is not usable. {}", access.baseUrlName, url.error().message));
  if (url->path == "/") url->path = vendor.basePath;
  if (!url->path.ends_with('/')) url->path += '/';
  return url;
}

Result<ModelSettings> settingsFromEnvironment(std::string_view name, JsonView entry) {
  const Vendor* vendor = TRY(vendorOf(name));
  const Access access{.baseUrl = environmentValue(std::string(vendor->urlVariable)),
                      .apiKey = TRY(secretValue(std::string(vendor->keyVariable))),
                      .baseUrlName = vendor->urlVariable,
                      .apiKeyName = vendor->keyVariable};
  return makeSettings(name, access, entry);
}

}  // namespace

std::string ModelSettings::name() const {
  return std::format("{}:{}", vendor->id, id);
}

bool ModelSettings::isAtOpenAi() const {
  return baseUrl.host == "api.openai.com" || baseUrl.host.ends_with(".api.openai.com");
}

Result<ModelSettings> makeSettings(std::string_view name, const Access& access, JsonView entry) {
  if (const Result<> valid = validate(Json::literal(entrySchema), entry); !valid) {
    return invalid(std::format("In the settings of {}: {}", quote(name), valid.error().message));
  }
  auto settings = fromJson<ModelSettings>(entry);
  if (!entry["maxOutputTokens"].exists()) {
    settings.maxOutputTokens = std::min(settings.maxOutputTokens, settings.contextTokens / 4);
  } else if (settings.maxOutputTokens > settings.contextTokens / 2) {
    return invalid(std::format("For {}, maxOutputTokens may be at most half of contextTokens.", quote(name)));
  }

  settings.vendor = TRY(vendorOf(name));
  settings.id = name.substr(name.find(':') + 1);
  settings.baseUrl = TRY(baseUrlOf(*settings.vendor, access));
  settings.apiKey = access.apiKey;
  if (!isHeaderValue(access.apiKey)) {
    return invalid(std::format("{} holds a control character.", access.apiKeyName));
  }
  if (access.apiKey.empty() && isHostedService(settings.baseUrl)) {
    return invalid(
        std::format("{} is missing, and {} needs it at {}.", access.apiKeyName, name, settings.baseUrl.host));
  }
  return settings;
}

Result<std::vector<ModelSettings>> readSettings(std::string_view defaultModel, std::string_view fileText) {
  const Result<Json> file = Json::parse(fileText);
  if (!file) return invalid("The --models file is not JSON. " + file.error().message);
  if (!file->isObject()) return invalid("The --models file must be an object with a member for each model.");

  std::vector<ModelSettings> models;
  for (const auto [name, entry] : file->members()) {
    if (name == plannerName) return invalid("The planner has no settings. Take it out of the --models file.");
    if (std::ranges::contains(models, name, &ModelSettings::name)) {
      return invalid(std::format("The --models file has {} twice.", quote(name)));
    }
    models.push_back(TRY(settingsFromEnvironment(name, entry)));
  }
  if (defaultModel != plannerName && !(*file)[defaultModel].exists()) {
    models.push_back(TRY(settingsFromEnvironment(defaultModel, Json::object())));
  }
  return models;
}

}  // namespace mcpstack::models
