#include "shared/dashboard/embed_code.h"

#include "shared/core/text.h"

namespace mcpstack::dashboard {
namespace {

constexpr std::string_view authAdvice = R"(// Point this at your endpoint that gives the signed-in user's JWT.
// Set appSessionKey too, so that signing out clears the chat.
)";

constexpr std::string_view authMembers = R"(  mode: 'app-token',
  getToken: async () => {
    const response = await fetch('/agent-token');
    if (response.status === 401) return null; // Signed out.
    if (!response.ok) throw new Error('/agent-token answered ' + response.status);
    return response.text();
  },
)";

// With "<" escaped, no text can end the script element around the literal.
std::string scriptLiteral(const Json& value) {
  return replaceAll(value.dump(), "<", "\\u003c");
}

// A JSX string has no escapes but entities, and folds line breaks, so some text needs an expression.
std::string jsxValue(std::string_view text) {
  if (text.find_first_of("&\"<\\\n") == std::string_view::npos) return '"' + std::string(text) + '"';
  return "{" + scriptLiteral(text) + "}";
}

std::string styleKey(std::string_view property) {
  if (property.starts_with("--")) return scriptLiteral(property);
  std::string camel;
  for (const std::string_view word : split(property, '-')) {
    camel += camel.empty() ? std::string(word) : capitalized(word);
  }
  return camel;
}

// Indents each line of a text that is empty or ends in a line break.
std::string indentLines(std::string_view lines, std::size_t depth) {
  std::string indented;
  for (const std::string_view line : split(lines, '\n')) {
    if (!line.empty()) indented.append(2 * depth, ' ').append(line).push_back('\n');
  }
  return indented;
}

Json withoutEmptyStrings(JsonView object) {
  Json kept = Json::object();
  for (const auto [name, value] : object.members()) {
    if (!value.string().empty()) kept.add(name, value);
  }
  return kept;
}

Json styleOf(const Embedding& embedding) {
  return embedding.style ? withoutEmptyStrings(*embedding.style) : Json::object();
}

// Returns the options that cannot be written as attributes.
Json propertiesOf(const Embedding& embedding) {
  Json properties = Json::object();
  if (embedding.suggestions) properties.add("suggestions", toJson(*embedding.suggestions));
  if (embedding.labels) properties.add("labels", *embedding.labels);
  return properties;
}

std::string htmlAttributes(const Embedding& embedding) {
  std::vector<std::string> declarations;
  const Json style = styleOf(embedding);
  for (const auto [name, value] : style.members()) {
    declarations.push_back(std::string(name) + ": " + value.copyString());
  }
  const Json attributes =
      withoutEmptyStrings(toJson(embedding.attributes).add("style", join(declarations, "; ")));

  std::string lines;
  for (const auto [name, value] : attributes.members()) {
    lines += "  " + kebabCase(name) + "=\"" + escapeHtml(value.string()) + "\"\n";
  }
  return lines;
}

std::string scriptTagCode(const Embedding& embedding) {
  const std::string serviceUrl = escapeHtml(embedding.attributes.serviceUrl.value_or(""));
  std::string element = "<script src=\"" + serviceUrl +
                        "/sdk/mcpstack.js\" defer></script>\n<mcpstack-chat\n" + htmlAttributes(embedding) +
                        "></mcpstack-chat>";

  std::string statements;
  const Json properties = propertiesOf(embedding);
  for (const auto [name, value] : properties.members()) {
    statements += "chat." + std::string(name) + " = " + scriptLiteral(value) + ";\n";
  }
  if (embedding.hasAppAuth)
    statements.append(authAdvice).append("chat.auth = {\n").append(authMembers).append("};\n");
  if (statements.empty()) return element;

  const std::string lookup = "const chat = document.querySelector('[agent-id=\"" +
                             embedding.attributes.agentId.value_or("") + "\"]');\n";
  return element + "\n<script type=\"module\">\n" + indentLines(lookup + statements, 1) + "</script>";
}

// TypeScript accepts custom properties from a variable, provided that it has a standard property too.
std::string reactStyleVariable(JsonView style) {
  Json declared = Json::object({{"color-scheme", "inherit"}});
  for (const auto [name, value] : style.members()) {
    declared.set(name, value);
  }
  std::string members;
  for (const auto [name, value] : declared.members()) {
    members += "  " + styleKey(name) + ": " + scriptLiteral(value) + ",\n";
  }
  return "const style = {\n" + members + "};\n\n";
}

std::string reactCode(const Embedding& embedding) {
  std::string props;
  const Json attributes = withoutEmptyStrings(toJson(embedding.attributes));
  for (const auto [name, value] : attributes.members()) {
    props += std::string(name) + "=" + jsxValue(value.string()) + "\n";
  }
  const Json properties = propertiesOf(embedding);
  for (const auto [name, value] : properties.members()) {
    props += std::string(name) + "={" + scriptLiteral(value) + "}\n";
  }
  if (embedding.hasAppAuth) props.append(authAdvice).append("auth={{\n").append(authMembers).append("}}\n");

  std::string code = "import { McpStackChat } from '@mcpstack/sdk/react';\n\n";
  if (const Json style = styleOf(embedding); style.size() > 0) {
    code += reactStyleVariable(style);
    props += "style={style}\n";
  }
  return code + "export function Assistant() {\n  return (\n    <McpStackChat\n" + indentLines(props, 3) +
         "    />\n  );\n}";
}

}  // namespace

std::string embedCode(const Embedding& embedding) {
  return embedding.format == EmbedFormat::react ? reactCode(embedding) : scriptTagCode(embedding);
}

}  // namespace mcpstack::dashboard
