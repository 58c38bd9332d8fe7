#pragma once

#include "shared/core/json.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::session {

// What the host has said about its page: its context, its tools, and whether it is the dashboard.
class HostPage {
 public:
  void configure(JsonView options);
  // Follows a navigation that the host has not reported yet.
  void setRoute(std::string_view route);

  [[nodiscard]] bool isDashboard() const { return dashboard_.isObject(); }
  [[nodiscard]] std::string_view route() const { return appContext_["route"].string(); }
  // Holds only the route when that is not one of the dashboard's.
  [[nodiscard]] dashboard::PageContext context() const;
  // The result of getDashboardContext.
  [[nodiscard]] Json dashboardContext() const;

  // The schema of one of the host's own tools, or nothing.
  [[nodiscard]] JsonView parametersOf(std::string_view tool) const { return tools_[tool]["parameters"]; }
  // The `tools` and `context` of a run.
  [[nodiscard]] Json toolDeclarations() const;
  [[nodiscard]] Json contextEntries() const;

  // {chips, suggestions}: what the agent can see, and what one might ask here.
  [[nodiscard]] Json describe() const;

 private:
  [[nodiscard]] Json routeChips(const dashboard::Route& entry) const;

  Json appContext_;
  Json dashboard_;
  Json suggestions_;
  // Declarations by name.
  Json tools_;
};

}  // namespace mcpstack::session
