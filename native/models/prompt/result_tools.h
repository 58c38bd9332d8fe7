#pragma once

#include "native/models/prompt/results.h"

// These functions let a model read, tabulate and chart a result that it has not been sent in full.
namespace mcpstack::models {

Result<std::string> readResult(Results& results, JsonView arguments, std::size_t maxBytes);

// Whether the tool is the table renderer or the chart renderer.
bool isResultRenderer(const Tool& tool);
// Returns a variant of the renderer whose arguments name a result instead of carrying its data.
Tool withResultReference(const Tool& renderer);
// Turns arguments that name a result into arguments for the real renderer, with that result's data filled in.
Result<Json> resolveResultReference(const Tool& renderer, Json arguments, Results& results);

}  // namespace mcpstack::models
