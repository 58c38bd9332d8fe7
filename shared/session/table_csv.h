#pragma once

#include "shared/core/json.h"

namespace mcpstack::session {

// Writes the CSV file that a table is exported as. `table` has the `columns` and `rows` that the chat shows.
std::string tableCsv(JsonView table);

}  // namespace mcpstack::session
