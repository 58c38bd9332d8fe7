#include "native/cli/eval/cases.h"

#include <format>

#include "shared/core/codec.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

// A key that is not listed is refused, since a misspelt expectation would otherwise always pass.
constexpr std::string_view caseSchema = R"({
  "type": "object", "additionalProperties": false, "required": ["say"],
  "properties": {
    "id": {"type": ["string", "integer"]},
    "note": {"type": "string"},
    "route": {"type": "string"},
    "say": {"type": ["string", "array"], "minItems": 1, "items": {"type": "string"}},
    "as": {"type": "string", "minLength": 1},
    "agent": {"type": "string", "minLength": 1},
    "appContext": {"type": "object"},
    "results": {"type": "object"},
    "errors": {"type": "object", "additionalProperties": {"type": "string", "minLength": 1}},
    "calls": {"$ref": "#/$defs/patterns"},
    "with": {"$ref": "#/$defs/patterns"},
    "without": {"$ref": "#/$defs/patterns"},
    "shows": {"$ref": "#/$defs/patterns"},
    "hides": {"$ref": "#/$defs/patterns"},
    "write": {"type": "string", "minLength": 1},
    "navigates": {"type": "string", "minLength": 1},
    "mayNavigate": {"type": "boolean"},
    "cites": {"type": ["string", "boolean"]}
  },
  "$defs": {"patterns": {"type": ["string", "array"], "items": {"type": "string"}}}
})";

std::vector<std::string> oneOrMany(JsonView value) {
  return value.isString() ? std::vector{value.copyString()} : fromJson<std::vector<std::string>>(value);
}

Result<std::vector<Pattern>> patternsIn(JsonView value) {
  std::vector<Pattern> patterns;
  for (const std::string& source : oneOrMany(value)) {
    patterns.push_back(TRY(Pattern::compile(source)));
  }
  return patterns;
}

Result<Json> parseCaseLine(std::string_view line, std::string_view specUrl) {
  if (line.contains("{spec}") && specUrl.empty())
    return invalid("It has {spec}, so give that URL with --spec.");
  const std::string quoted = Json(specUrl).dump();
  const Result<Json> json = Json::parse(replaceAll(line, "{spec}", quoted.substr(1, quoted.size() - 2)));
  if (!json || !json->isObject()) {
    const std::string detail = json ? "" : " " + replaceAll(json.error().message, "line 1, ", "");
    return invalid("Each line must be one whole JSON object." + detail);
  }

  // Tools that export tables write null for an empty cell.
  Json given = Json::object();
  for (const auto [key, value] : json->members()) {
    if (given[key].exists()) return invalid(std::format("It has {} twice.", quote(key)));
    if (!value.isNull()) given.add(key, value);
  }
  static const Json schema = Json::literal(caseSchema);
  TRY(validate(schema, given));
  return given;
}

Result<Case> caseFrom(const Json& json) {
  Case read{.id = json["id"].isNumber() ? json["id"].dump() : json["id"].copyString(),
            .route = fromJson<std::optional<std::string>>(json["route"]),
            .say = oneOrMany(json["say"]),
            .user = fromJson<std::optional<std::string>>(json["as"]),
            .agent = fromJson<std::optional<std::string>>(json["agent"]),
            .appContext = json["appContext"],
            .results = json["results"],
            .errors = json["errors"],
            .write = fromJson<std::optional<std::string>>(json["write"]),
            .mayNavigate = json["mayNavigate"].boolean(),
            .citesNothing = !json["cites"].boolean(true)};
  if (std::ranges::any_of(read.say, [](const std::string& words) { return trim(words).empty(); })) {
    return invalid(R"("say" has no text.)");
  }
  read.calls = TRY(patternsIn(json["calls"]));
  read.with = TRY(patternsIn(json["with"]));
  read.without = TRY(patternsIn(json["without"]));
  read.shows = TRY(patternsIn(json["shows"]));
  read.hides = TRY(patternsIn(json["hides"]));
  if (json["navigates"].exists()) read.navigates = TRY(Pattern::compile(json["navigates"].string()));
  if (json["cites"].exists() && !read.citesNothing)
    read.cites = TRY(Pattern::compile(json["cites"].string()));
  return read;
}

}  // namespace

Result<std::vector<Case>> readCases(std::string_view text, std::string_view specUrl) {
  std::vector<Case> cases;
  int number = 0;
  for (const std::string_view line : split(text, '\n')) {
    ++number;
    if (trim(line).empty()) continue;
    Result<Case> read = parseCaseLine(line, specUrl).and_then(caseFrom);
    if (!read) return invalid(std::format("Line {}: {}", number, read.error().message));
    if (read->id.empty()) read->id = std::format("line {}", number);
    cases.push_back(*std::move(read));
  }
  if (cases.empty()) return invalid("It has no cases.");
  return cases;
}

}  // namespace mcpstack::cli::eval
