#pragma once

#include "shared/core/json.h"

namespace mcpstack::session {

// What a session needs to know of the dashboard. It is an interface so that the module which other pages
// download can leave out the dashboard's routes, tools and page sources.
class Dashboard {
 public:
  virtual ~Dashboard() = default;

  // [{name, description, parameters}]
  [[nodiscard]] virtual Json tools() const = 0;
  [[nodiscard]] virtual Result<> checkCall(std::string_view name, JsonView arguments) const = 0;

  // The page context. It holds only the route when that is not one of the dashboard's.
  [[nodiscard]] virtual Json contextOf(std::string_view route) const = 0;
  // {chips: [{label, value}], suggestions}, or null for a route that is not one of the dashboard's.
  // `host` is the chat's `dashboard` option.
  [[nodiscard]] virtual Json describe(std::string_view route, JsonView host) const = 0;

  // {source, params, columns}. The page on screen supplies what the spec leaves out.
  [[nodiscard]] virtual Result<Json> completePageSpec(JsonView spec, std::string_view route) const = 0;
  // Takes a completed spec.
  [[nodiscard]] virtual std::string pathOfPage(JsonView spec, std::size_t limit,
                                               std::string_view cursor) const = 0;
};

const Dashboard& productDashboard();

}  // namespace mcpstack::session
