#pragma once

#include <span>

#include "shared/core/json.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::dashboard {

// A page source is a list that a table may load by itself. No other address can be reached through a page
// spec.
struct PageSource {
  std::string_view name;
  // This parameter holds the id of the resource, which goes between `prefix` and `suffix` in the path.
  std::string_view idParameter;
  std::string_view prefix;
  std::string_view suffix;
  // The source also takes these parameters, whose names are separated by spaces.
  std::string_view filters;
  // A table that names no columns gets these, which are written as JSON.
  std::string_view columns;
};

std::span<const PageSource> pageSources();

// Checks a page spec's source and parameters. Its id may be absent.
Result<const PageSource*> checkPageSpec(JsonView spec);

// A page request says where a table's rows come from.
struct PageRequest {
  const PageSource* source = nullptr;
  std::string id;
  std::vector<std::pair<std::string, std::string>> filters;

  // Returns the path and query of one page of rows. The first page has an empty cursor.
  [[nodiscard]] std::string target(std::size_t limit, std::string_view cursor) const;
};

// Completes a page spec from the page on screen, which supplies a missing id. Without any spec, that page
// supplies the source and the filters too.
Result<PageRequest> resolvePageSpec(JsonView spec, const PageContext& page);

}  // namespace mcpstack::dashboard
