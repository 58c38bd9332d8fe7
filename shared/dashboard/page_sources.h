#pragma once

#include <span>

#include "shared/core/json.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::dashboard {

// A list that a table may load by itself. No other address can be reached through a page spec.
struct PageSource {
  std::string_view name;
  // The parameter that holds the id of the resource, which goes between `prefix` and `suffix`.
  std::string_view idParameter;
  std::string_view prefix;
  std::string_view suffix;
  // The other parameters that it takes, separated by spaces.
  std::string_view filters;
  // JSON text: the columns of a table that names none.
  std::string_view columns;
};

std::span<const PageSource> pageSources();

// Checks a page spec's source and parameters. Its id may be absent.
Result<const PageSource*> checkPageSpec(JsonView spec);

// Where a table's rows come from.
struct PageRequest {
  const PageSource* source = nullptr;
  std::string id;
  std::vector<std::pair<std::string, std::string>> filters;

  // The path and query of one page. The first has no cursor.
  [[nodiscard]] std::string target(std::size_t limit, std::string_view cursor) const;
};

// The page on screen supplies a missing id. Without any spec it supplies the source and filters too.
Result<PageRequest> resolvePageSpec(JsonView spec, const PageContext& page);

}  // namespace mcpstack::dashboard
