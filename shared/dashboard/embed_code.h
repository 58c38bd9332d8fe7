#pragma once

#include "shared/core/typed_json.h"

namespace mcpstack::dashboard {

NAMED_ENUM(EmbedFormat, script, react)

// These options of the chat element can also be written as attributes. An empty one is left out.
struct EmbedAttributes {
  std::optional<std::string> agentId;
  std::optional<std::string> apiKey;
  std::optional<std::string> serviceUrl;
  std::optional<std::string> mode;
  std::optional<std::string> heading;
  std::optional<std::string> welcomeMessage;
  std::optional<std::string> placeholder;
  JSON_FIELDS(agentId, apiKey, serviceUrl, mode, heading, welcomeMessage, placeholder)
};

// An embedding says how an agent's chat is to appear in a customer's page.
struct Embedding {
  EmbedFormat format = EmbedFormat::script;
  EmbedAttributes attributes;
  std::optional<std::vector<std::string>> suggestions;
  std::optional<JsonOf<std::map<std::string, std::string>>> labels;
  // The style maps the names of CSS properties to their values.
  std::optional<JsonOf<std::map<std::string, std::string>>> style;
  bool hasAppAuth = false;
  JSON_FIELDS(format, attributes, suggestions, labels, style, hasAppAuth)
};

// Writes the code that puts the chat into a page. Each value is escaped for the language that it lands in.
std::string embedCode(const Embedding& embedding);

}  // namespace mcpstack::dashboard
