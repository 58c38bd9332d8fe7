#pragma once

#include "shared/session/protocol/view.h"

namespace mcpstack::session {

// Tells a session what it needs to know of the dashboard. It is an interface so that the module which other
// pages download can leave out the dashboard's routes, tools and page sources.
class Dashboard {
 public:
  virtual ~Dashboard() = default;

  // Returns the operator's client tools as an array of AG-UI tool declarations.
  [[nodiscard]] virtual Json tools() const = 0;
  [[nodiscard]] virtual Result<> checkCall(std::string_view name, JsonView arguments) const = 0;

  // Returns a route's dashboard::PageContext. It holds only the route if that is not in the route table.
  [[nodiscard]] virtual Json contextOf(std::string_view route) const = 0;
  // Returns a page's chips and suggestions, or nothing if its route is not in the route table. `host` is the
  // chat's `dashboard` option.
  [[nodiscard]] virtual std::optional<Context> describe(std::string_view route, JsonView host) const = 0;

  // Returns a table's {source, params, columns}. The page on screen supplies what the spec leaves out.
  [[nodiscard]] virtual Result<Json> completePageSpec(JsonView spec, std::string_view route) const = 0;
  // Returns the API path of one page of rows, for a spec that completePageSpec has returned.
  [[nodiscard]] virtual std::string pathOfPage(JsonView spec, std::size_t limit,
                                               std::string_view cursor) const = 0;
};

const Dashboard& productDashboard();

}  // namespace mcpstack::session
