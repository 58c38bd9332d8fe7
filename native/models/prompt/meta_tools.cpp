#include "native/models/prompt/meta_tools.h"

#include "native/models/prompt/results.h"
#include "shared/core/codec.h"

namespace mcpstack::models {

const Tool& readResultTool() {
  static const Tool tool = [] {
    Json properties = selectionProperties();
    properties.add("keys", arraySchema(typeSchema("string")))
        .add("offset", typeSchema("integer"))
        .add("textOffset", typeSchema("integer"));
    return Tool{std::string(readResultName),
                "Reads more of a result that was shortened. Of rows, name only the keys that you need.",
                objectSchema(std::move(properties), Json::array({"from"})).dump()};
  }();
  return tool;
}

const Tool& findToolsTool() {
  static const Tool tool{std::string(findToolsName),
                         "Loads the definitions of more tools, by name or by keywords. Use it before you say "
                         "that something cannot "
                         "be done.",
                         R"({"type": "object", "properties": {
        "names": {"type": "array", "items": {"type": "string"}},
        "query": {"type": "string", "description": "Keywords, in the language of the tools' names."}}})"};
  return tool;
}

const Tool& callToolTool() {
  static const Tool tool{std::string(callToolName), "Calls a tool whose definition has been loaded.",
                         R"({"type": "object", "required": ["name", "arguments"], "properties": {
        "name": {"type": "string"},
        "arguments": {"type": "object", "additionalProperties": true,
                      "description": "As the parameters of its definition describe."}}})"};
  return tool;
}

}  // namespace mcpstack::models
