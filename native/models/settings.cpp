#include "native/models/settings.h"

#include <format>

#include "native/base/environment.h"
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

std::string variableOr(const char* name, std::string_view fallback) {
  const std::string value = environmentValue(name);
  return value.empty() ? std::string(fallback) : value;
}

Result<ModelSettings> settingsFor(std::string_view name, JsonView entry) {
  const std::size_t colon = name.find(':');
  const auto protocol = enumFrom<Protocol>(name.substr(0, colon));
  if (!protocol || colon == std::string_view::npos || colon + 1 == name.size()) {
    return invalid(
        std::format("A model must be planner, openai:NAME or anthropic:NAME, not {}.", quote(name)));
  }

  auto settings = fromJson<ModelSettings>(entry);
  settings.protocol = *protocol;
  settings.id = name.substr(colon + 1);
  if (protocol == Protocol::openai) {
    settings.baseUrl = variableOr("OPENAI_BASE_URL", "https://api.openai.com/v1");
    settings.apiKey = TRY(secretValue("OPENAI_API_KEY"));
  } else {
    settings.baseUrl = variableOr("ANTHROPIC_BASE_URL", "https://api.anthropic.com");
    settings.apiKey = TRY(secretValue("ANTHROPIC_API_KEY"));
  }

  if (!entry["maxOutputTokens"].exists()) {
    settings.maxOutputTokens = std::min(settings.maxOutputTokens, settings.contextTokens / 8);
  } else if (settings.maxOutputTokens > settings.contextTokens / 2) {
    return invalid(std::format("For {}, maxOutputTokens may be at most half of contextTokens.", quote(name)));
  }
  return settings;
}

}  // namespace

Result<std::vector<ModelSettings>> readSettings(std::string_view defaultModel, std::string_view fileText) {
  const Result<Json> file = Json::parse(fileText);
  if (!file) return invalid("The --models file is not JSON. " + file.error().message);
  if (!file->isObject()) return invalid("The --models file must be an object with a member for each model.");

  const Json schema = Json::literal(entrySchema);
  std::vector<ModelSettings> models;
  for (const auto [name, entry] : file->members()) {
    if (name == plannerName) return invalid("The planner has no settings. Take it out of the --models file.");
    if (const Result<> valid = validate(schema, entry); !valid) {
      return invalid(std::format("In the --models file, {}: {}", quote(name), valid.error().message));
    }
    if (std::ranges::contains(models, name, &ModelSettings::name)) {
      return invalid(std::format("The --models file has {} twice.", quote(name)));
    }
    models.push_back(TRY(settingsFor(name, entry)));
  }
  if (defaultModel != plannerName && !(*file)[defaultModel].exists()) {
    models.push_back(TRY(settingsFor(defaultModel, {})));
  }
  return models;
}

}  // namespace mcpstack::models
