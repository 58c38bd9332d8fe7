#include "native/openapi/call/styles.h"

#include <cmath>

#include "native/openapi/syntax.h"

namespace mcpstack::openapi {
namespace {

std::string wireText(JsonView value) {
  // An API that wants an integer would refuse "2.0".
  constexpr double exactIntegers = 9e15;
  if (value.isInteger() && std::abs(value.number()) < exactIntegers) return std::to_string(value.integer());
  return scalarText(value);
}

// Returns an array's items, an object's keys and values in turn, or a scalar alone.
std::vector<std::string> flattened(JsonView value, Escape escape) {
  std::vector<std::string> pieces;
  for (const JsonView item : value.items()) {
    pieces.push_back(escape(wireText(item)));
  }
  for (const auto [key, member] : value.members()) {
    if (member.isNull()) continue;
    pieces.push_back(escape(key));
    pieces.push_back(escape(wireText(member)));
  }
  if (!value.isArray() && !value.isObject()) pieces.push_back(escape(wireText(value)));
  return pieces;
}

std::string delimited(Style style, JsonView value, Escape escape) {
  if (style == Style::json) return escape(value.dump());
  std::string delimiter = ",";
  if (style == Style::spaceDelimited) delimiter = escape(" ");
  if (style == Style::pipeDelimited) delimiter = escape("|");
  if (style == Style::tabDelimited) delimiter = escape("\t");
  return join(flattened(value, escape), delimiter);
}

void addExploded(QueryParameters& pairs, std::string_view name, JsonView value, Escape escape) {
  if (value.isNull()) return;
  if (!value.isArray()) pairs.emplace_back(escape(name), escape(wireText(value)));
  for (const JsonView item : value.items()) {
    pairs.emplace_back(escape(name), escape(wireText(item)));
  }
}

// OpenAPI defines one level; deeper ones follow the brackets of Rails, PHP and qs.
void addBracketed(QueryParameters& pairs, const std::string& name, JsonView value, Escape escape) {
  if (!value.isObject() && !value.isArray()) addExploded(pairs, name, value, escape);
  for (const auto [key, member] : value.members()) {
    addBracketed(pairs, name + "[" + std::string(key) + "]", member, escape);
  }
  for (const auto [index, item] : value.items() | std::views::enumerate) {
    const bool needsIndex = item.isObject() || item.isArray();
    addBracketed(pairs, name + "[" + (needsIndex ? std::to_string(index) : "") + "]", item, escape);
  }
}

// Even with allowReserved, a value cannot end its parameter or start another.
std::string keepingReserved(std::string_view text) {
  return percentEncodeExcept(text, ":/?@!$'()*,");
}

}  // namespace

std::string unescaped(std::string_view text) {
  return std::string(text);
}

QueryParameters styledPairs(const Parameter& parameter, JsonView value, Escape escape) {
  QueryParameters pairs;
  if (parameter.style == Style::deepObject) {
    addBracketed(pairs, parameter.name, value, escape);
  } else if (!parameter.explode || parameter.style == Style::json) {
    pairs.emplace_back(escape(parameter.name), delimited(parameter.style, value, escape));
  } else if (value.isObject()) {
    for (const auto [key, member] : value.members()) {
      addExploded(pairs, key, member, escape);
    }
  } else {
    addExploded(pairs, parameter.name, value, escape);
  }
  return pairs;
}

std::string styledText(const Parameter& parameter, JsonView value, Escape escape) {
  std::string text;
  if (parameter.style == Style::matrix) {
    appendPairs(text, styledPairs(parameter, value, escape), ";");
    return ";" + text;
  }
  const bool isLabel = parameter.style == Style::label;
  const std::string_view separator = isLabel ? "." : ",";
  if (!parameter.explode || parameter.style == Style::json) {
    text = delimited(parameter.style, value, escape);
  } else if (value.isObject()) {
    appendPairs(text, styledPairs(parameter, value, escape), separator);
  } else {
    text = join(flattened(value, escape), separator);
  }
  return isLabel ? "." + text : text;
}

void appendPairs(std::string& text, const QueryParameters& pairs, std::string_view separator) {
  for (const auto& [name, value] : pairs) {
    if (!text.empty()) text += separator;
    text.append(name).append("=").append(value);
  }
}

void appendToQuery(std::string& query, const Parameter& parameter, JsonView value) {
  const Escape escape = parameter.allowReserved.value_or(false) ? keepingReserved : percentEncode;
  appendPairs(query, styledPairs(parameter, value, escape), "&");
}

}  // namespace mcpstack::openapi
