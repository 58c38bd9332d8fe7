#pragma once

#include <optional>
#include <vector>

#include "native/cli/eval/pattern.h"
#include "shared/core/json.h"

namespace mcpstack::cli::eval {

// One line of an eval file. docs/evals.md says what each member means.
struct Case {
  // The id from the file, or else the line number.
  std::string id;
  std::optional<std::string> route;
  std::vector<std::string> say;
  std::optional<std::string> user;
  std::optional<std::string> agent;
  // `appContext`, `results` and `errors` are each an object, or null.
  Json appContext;
  Json results;
  Json errors;

  std::vector<Pattern> calls;
  std::vector<Pattern> with;
  std::vector<Pattern> without;
  std::vector<Pattern> shows;
  std::vector<Pattern> hides;
  std::optional<std::string> write;
  std::optional<Pattern> navigates;
  bool mayNavigate = false;
  std::optional<Pattern> cites;
  bool citesNothing = false;
};

// Reads one JSON case from each line, replacing "{spec}" with `specUrl`. An error names its line.
Result<std::vector<Case>> readCases(std::string_view text, std::string_view specUrl);

}  // namespace mcpstack::cli::eval
