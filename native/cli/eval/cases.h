#pragma once

#include <optional>
#include <vector>

#include "native/cli/eval/pattern.h"
#include "shared/core/json.h"

namespace mcpstack::cli::eval {

// docs/evals.md says what each member means.
struct Case {
  // Its own, or else its line.
  std::string id;
  std::optional<std::string> route;
  std::vector<std::string> say;
  std::optional<std::string> user;
  std::optional<std::string> agent;
  // Each of these is an object, or null.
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

// One JSON object a line. An error names its line. `specUrl` takes the place of "{spec}".
Result<std::vector<Case>> readCases(std::string_view text, std::string_view specUrl);

}  // namespace mcpstack::cli::eval
