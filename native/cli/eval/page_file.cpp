#include "native/cli/eval/page_file.h"

#include <format>

#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/session/guard.h"

namespace mcpstack::cli::eval {
namespace {

constexpr std::string_view pageSchema = R"({
  "type": "object", "additionalProperties": false,
  "properties": {
    "appContext": {"type": "object"},
    "frontendTools": {"type": "object", "additionalProperties": {
      "type": "object", "additionalProperties": false, "required": ["description"],
      "properties": {
        "description": {"type": "string"},
        "parameters": {"type": "object"},
        "destructive": {"type": "boolean"},
        "result": {}}}},
    "pageSources": {"type": "object", "additionalProperties": {
      "type": "object", "additionalProperties": false, "required": ["description", "result"],
      "properties": {
        "description": {"type": "string"},
        "parameters": {"type": "object"},
        "columns": {"type": "array"},
        "result": {"type": "object", "required": ["items"], "properties": {"items": {"type": "array"}}}}}},
    "renderers": {"type": "boolean"}
  }
})";

// A case must not pass on something that a real page could never send.
Result<> checkContextIsSent(JsonView appContext) {
  std::string warning;
  session::sendableContext(appContext, warning);
  if (warning.empty()) return {};
  return invalid("The SDK would not send all of this appContext. " + warning);
}

Result<> checkResultIsSent(std::string_view tool, JsonView result) {
  const Result<> sendable = session::checkResult(result.asText());
  if (sendable) return {};
  const std::string_view cause =
      sendable.error().code == Code::too_large ? "is too large" : "seems to hold a credential";
  return invalid(std::format("The SDK would withhold this result of {}: it {}.", quote(tool), cause));
}

}  // namespace

Result<Json> readPageFile(std::string_view text) {
  Json page = TRY(Json::parse(text));
  if (!page.isObject()) return invalid("It must be one JSON object.");
  TRY(validate(Json::literal(pageSchema), page));
  TRY(checkContextIsSent(page["appContext"]));
  for (const auto [name, tool] : page["frontendTools"].members()) {
    TRY(checkResultIsSent(name, tool["result"]));
  }
  return page;
}

Result<> checkAgainstPage(const Case& script, JsonView pageFile) {
  TRY(checkContextIsSent(script.appContext));
  for (const Json* outcomes : {&script.results, &script.errors}) {
    for (const auto [name, outcome] : outcomes->members()) {
      if (!pageFile["frontendTools"][name].exists()) {
        return invalid(std::format("{} is not among the frontendTools of a --page file.", quote(name)));
      }
      TRY(checkResultIsSent(name, outcome));
    }
  }
  return {};
}

}  // namespace mcpstack::cli::eval
