#pragma once

#include "shared/session/protocol/view.h"

// The form for changing a held call's arguments. Its values are all text, as a person types them.
namespace mcpstack::session {

// Returns one field for each of the schema's properties, filled in from the arguments.
JsonArrayOf<Field> describeFields(JsonView schema, JsonView arguments);

// Returns the arguments with the values that the person has changed, checked against the schema. Emptied text
// becomes the empty string, if the schema allows that. Any other field that was emptied is left out.
Result<Json> applyFields(JsonView schema, JsonView arguments, JsonView typed);

}  // namespace mcpstack::session
