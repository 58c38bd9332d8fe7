#pragma once

#include <unordered_set>

#include "native/openapi/read/document.h"

namespace mcpstack::openapi {

// Turns a spec's schemas into JSON Schema 2020-12 for requests. A referenced schema is converted once, and
// goes into the `$defs` of each tool that reaches it.
class SchemaConverter {
 public:
  // `definitionBytes` bounds one tool's `$defs`.
  SchemaConverter(Document& document, std::size_t definitionBytes)
      : document_(document), definitionBytes_(definitionBytes) {}

  void startTool() { toolUses_.clear(); }
  // Converts the schema of one argument. A reference at its top is inlined, since clients read the type
  // there.
  Result<Json> argument(JsonView schema);
  // Returns the tool's input schema as text, with the definitions that its arguments need, nearest first.
  // Past half of the size bound, definitions lose their descriptions; past all of it, they accept anything.
  Result<std::string> finishTool(JsonView inputSchema);

  // Whether a property appears in responses only.
  bool isResponseOnly(JsonView property);

 private:
  struct Definition;
  using Uses = std::vector<Definition*>;
  using Names = std::unordered_set<std::string_view>;

  struct Definition {
    std::string name;
    const Document::Target* target = nullptr;
    // This variant drops `oneOf` and `anyOf`, for use by the alternatives that themselves extend the schema.
    bool asBase = false;
    // This variant drops `additionalProperties: false`, for use by the schemas that add properties to it.
    bool asPart = false;
    std::optional<Result<std::string>> described;
    std::optional<Result<std::string>> bare;
    Uses uses;
  };

  struct Scope {
    Uses& uses;
    bool describe = true;
    // The definition being converted, while the schema still applies to that definition's own value.
    const Definition* owner = nullptr;
    // Whether other `allOf` parts describe the same value.
    bool isPart = false;
    // Response-only properties of the other `allOf` parts.
    const Names* responseOnly = nullptr;

    [[nodiscard]] Scope nested() const { return {uses, describe}; }
  };

  Result<Json> convert(JsonView schema, const Scope& scope, bool withAlternatives = true);
  Result<Json> convertAll(JsonView schemas, const Scope& scope);
  Result<> addReference(Json& converted, JsonView schema, const Scope& scope);
  Result<> addProperties(Json& converted, JsonView schema, const Scope& scope);
  Result<> addOtherProperties(Json& converted, JsonView schema, const Scope& scope);
  Result<> addItems(Json& converted, JsonView schema, const Scope& scope);
  Result<Names> responseOnlyNames(JsonView schema);
  Result<bool> hasAlternative(JsonView schema, std::string_view pointer);
  Result<std::string_view> textOf(Definition& definition, bool describe);

  Document& document_;
  std::size_t definitionBytes_;
  std::unordered_map<std::string, Definition> definitions_;
  Uses toolUses_;
};

// Returns a schema's or parameter's description, shortened.
std::string descriptionOf(JsonView node);

}  // namespace mcpstack::openapi
