#pragma once

#include "shared/core/json.h"

// The form for changing a held call's arguments. Its values are all text, as a person types them.
namespace mcpstack::session {

// [{name, label, kind, value, required, locked, description?, choices?}], one for each of the schema's
// properties. The kinds are text, multiline, number, choice, lines (a list of strings) and json.
Json describeFields(JsonView schema, JsonView arguments);

// The arguments with the values that the person changed, checked against the schema. Emptied text is
// the empty string, if the schema allows that. Any other field that was emptied is left out.
Result<Json> applyFields(JsonView schema, JsonView arguments, JsonView typed);

}  // namespace mcpstack::session
