#pragma once

#include "native/cli/eval/cases.h"

namespace mcpstack::cli::eval {

// Reads the JSON that stands in for a customer's page. docs/evals.md says what each member means.
Result<Json> readPageFile(std::string_view text);

// Refuses a case that gives an outcome for a tool that the page lacks, or anything that the SDK would
// withhold. `pageFile` is null if none was given.
Result<> checkAgainstPage(const Case& script, JsonView pageFile);

}  // namespace mcpstack::cli::eval
