#include "native/openapi/compile/inputs.h"

#include "native/openapi/syntax.h"
#include "shared/core/codec.h"

namespace mcpstack::openapi {
namespace {

Style delimitedBy(std::string_view collectionFormat, Style commas) {
  if (collectionFormat == "ssv") return Style::spaceDelimited;
  if (collectionFormat == "tsv") return Style::tabDelimited;
  return collectionFormat == "pipes" ? Style::pipeDelimited : commas;
}

bool suits(Style style, Location location) {
  if (location == Location::path) return style == Style::label || style == Style::matrix;
  if (location != Location::query && location != Location::body) return false;
  return style == Style::spaceDelimited || style == Style::pipeDelimited || style == Style::deepObject;
}

}  // namespace

std::string Arguments::freeName(std::string name, std::string_view suffix) const {
  while (has(name)) {
    name.append("_").append(suffix);
  }
  return name;
}

void Arguments::add(std::string_view name, Json schema, bool required) {
  names_.emplace(name);
  properties_.add(name, std::move(schema));
  if (required) required_.push(name);
}

Json Arguments::takeSchema() {
  return objectSchema(std::move(properties_), std::move(required_));
}

Parameter styledParameter(std::string_view name, Location location, JsonView declared, bool isSwagger) {
  const bool isSimple = location == Location::path || location == Location::header;
  Parameter parameter{std::string(name), location, isSimple ? Style::simple : Style::form};
  if (isSwagger) {
    const std::string_view format = declared["collectionFormat"].string();
    parameter.style = delimitedBy(format, parameter.style);
    parameter.explode = format == "multi";
    return parameter;
  }
  const auto style = enumFrom<Style>(declared["style"].string());
  if (style && suits(*style, location)) parameter.style = *style;
  parameter.explode =
      declared["explode"].exists() ? isTrue(declared["explode"]) : parameter.style == Style::form;
  if (isTrue(declared["allowReserved"])) parameter.allowReserved = true;
  return parameter;
}

std::vector<std::string_view> swaggerMedia(const ToolDraft& draft, std::string_view keyword) {
  const JsonView own = draft.operation[keyword];
  const JsonView listed = own.exists() ? own : draft.document.root()[keyword];
  if (listed.isString()) return {listed.string()};
  constexpr std::size_t considered = 64;
  std::vector<std::string_view> types;
  for (const JsonView type : listed.items() | std::views::take(considered)) {
    types.push_back(type.string());
  }
  return types;
}

}  // namespace mcpstack::openapi
