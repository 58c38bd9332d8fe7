#pragma once

#include "native/models/prompt/results.h"

// The tools with which a model uses a result that it has not read in full.
namespace mcpstack::models {

Result<std::string> readResult(Results& results, JsonView arguments, std::size_t maxBytes);

// True of the table and the chart.
bool showsResults(const Tool& tool);
// The same tool, but one that names a result in place of carrying data.
Tool byReference(const Tool& renderer);
// The arguments for the renderer itself, with the data that the model's `arguments` name.
Result<Json> fillIn(const Tool& renderer, Json arguments, Results& results);

}  // namespace mcpstack::models
