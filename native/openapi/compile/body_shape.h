#pragma once

#include "native/openapi/compile/schema_converter.h"

namespace mcpstack::openapi {

struct BodyField {
  std::string_view name;
  // The field has a schema from each `allOf` part that declares it.
  std::vector<JsonView> schemas;
  bool required = false;
};

// A body's schema seen as a list of fields, without those that only responses have.
struct BodyShape {
  std::vector<BodyField> fields;
  // Whether the fields describe the whole body: an object with no alternatives and no further properties.
  bool isPlain = true;
};

// Lists the fields of a body's schema. With `alternatives`, it includes those of each `oneOf` and `anyOf`
// branch.
Result<BodyShape> shapeOf(Document& document, SchemaConverter& schemas, JsonView schema, bool alternatives);

struct FileUse {
  bool single = false;
  bool list = false;

  [[nodiscard]] bool any() const { return single || list; }
};

// Tells whether a field takes a file, a list of files, or either.
Result<FileUse> fileUseOf(Document& document, JsonView schema);
// Returns the schema of an argument that holds files.
Json fileSchema(FileUse use, std::string_view description);

}  // namespace mcpstack::openapi
