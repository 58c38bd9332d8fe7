#include "native/openapi/compile/path_template.h"

#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

constexpr std::string_view legalInPath = "/%:@!$&'()*+,;=";

// Removes the pattern from "{id:[0-9]{3}}". It can hold braces, dots and question marks of its own, so this
// comes before any other parsing.
std::string withoutPatterns(std::string_view path) {
  std::string plain;
  int depth = 0;
  bool isInPattern = false;
  for (const char character : path) {
    if (character == '{') ++depth;
    if (character == '}' && depth > 0) --depth;
    isInPattern = depth > 0 && (isInPattern || character == ':');
    if (!isInPattern) plain += character;
  }
  return plain;
}

void readTemplateQuery(PathTemplate& parsed, std::string_view query) {
  std::vector<std::string> fixed;
  for (const std::string_view pair : split(query, '&')) {
    const std::size_t variable = pair.find("={");
    if (variable != std::string_view::npos && pair.ends_with('}')) {
      const std::string_view name = pair.substr(variable + 2, pair.size() - variable - 3);
      parsed.queryVariables.emplace_back(pair.substr(0, variable), variableName(name));
    } else if (!pair.empty() && !pair.contains('{')) {
      fixed.push_back(percentEncodeExcept(pair, legalInPath));
    }
  }
  parsed.fixedQuery = join(fixed, "&");
}

}  // namespace

std::string variableName(std::string_view written) {
  written = written.substr(0, written.find_first_of("=:"));
  const std::size_t first = written.find_first_not_of("+* ");
  if (first == std::string_view::npos) return "";
  return std::string(written.substr(first, written.find_last_not_of("+* ") - first + 1));
}

Result<PathTemplate> PathTemplate::parse(std::string_view text) {
  constexpr std::size_t longest = 4096;
  if (text.size() > longest) return invalid("The path is longer than " + counted(longest, "byte") + ".");

  PathTemplate parsed;
  const std::string plain = withoutPatterns(text);
  text = plain;
  // RFC 6570's "{?a,b}" only repeats the query parameters.
  std::string_view rest = trim(text.substr(0, std::min(text.find('#'), text.find("{?"))));
  if (const std::size_t question = rest.find('?'); question != std::string_view::npos) {
    readTemplateQuery(parsed, rest.substr(question + 1));
    rest = rest.substr(0, question);
  }
  if (hasDotSegment(rest)) return invalid(R"(The path has a "." or ".." segment.)");
  if (!rest.starts_with('/')) parsed.path = "/";

  for (std::size_t open = rest.find('{'); open != std::string_view::npos; open = rest.find('{')) {
    const std::size_t close = rest.find('}', open);
    const std::string name = variableName(rest.substr(open + 1, close - open - 1));
    if (close == std::string_view::npos || name.empty() || name.contains('{')) {
      return invalid("The path has a brace that does not enclose a parameter's name.");
    }
    parsed.path += percentEncodeExcept(rest.substr(0, open), legalInPath) + "{" + name + "}";
    if (!std::ranges::contains(parsed.variables, name)) parsed.variables.push_back(name);
    rest.remove_prefix(close + 1);
  }
  parsed.path += percentEncodeExcept(rest, legalInPath);
  return parsed;
}

}  // namespace mcpstack::openapi
