#pragma once

#include "native/openapi/compile/schema_converter.h"

namespace mcpstack::openapi {

struct BodyField {
  std::string_view name;
  // One from each `allOf` part that declares the field.
  std::vector<JsonView> schemas;
  bool required = false;
};

// A body's schema seen as a list of fields, without those that only responses have.
struct BodyShape {
  std::vector<BodyField> fields;
  // Whether the fields say it all: an object with no alternatives and no properties beyond them.
  bool isPlain = true;
};

// With `alternatives`, also gathers the fields of each `oneOf` and `anyOf` branch.
Result<BodyShape> shapeOf(Document& document, SchemaConverter& schemas, JsonView schema, bool alternatives);

struct FileUse {
  bool single = false;
  bool list = false;

  [[nodiscard]] bool any() const { return single || list; }
};

// Whether a field takes a file, a list of files, or either.
Result<FileUse> fileUseOf(Document& document, JsonView schema);
// The schema of an argument that holds files.
Json fileSchema(FileUse use, std::string_view description);

}  // namespace mcpstack::openapi
