#pragma once

#include "shared/dashboard/client_tools.h"
#include "shared/session/commands.h"
#include "shared/session/dashboard.h"

namespace mcpstack::session {

constexpr std::string_view supportContextTool = "getSupportPageContext";

Json declareTool(const dashboard::ClientTool& tool);
// Makes a chip, with its value shortened to fit.
Chip chip(std::string_view label, std::string_view value);

// Holds what the host has said about its page: its context, its tools and page sources, and what kind of page
// it is.
class HostPage {
 public:
  HostPage(Commands& commands, const Dashboard* dashboard) : commands_(commands), dashboard_(dashboard) {}

  void configure(JsonView options);
  // Follows a navigation that the host has not reported yet.
  void setRoute(std::string_view route);

  [[nodiscard]] JsonView option(std::string_view name) const { return options_[name]; }
  // Returns null unless the page is MCP Stack's own dashboard.
  [[nodiscard]] const Dashboard* dashboard() const {
    return option("dashboard").isObject() ? dashboard_ : nullptr;
  }
  // Returns the host's appContext, without the members that were withheld.
  [[nodiscard]] const Json& appContext() const { return appContext_; }
  [[nodiscard]] std::string_view route() const { return appContext_["route"].string(); }
  // Returns the result of getDashboardContext.
  [[nodiscard]] Json dashboardContext() const;

  [[nodiscard]] bool hasTool(std::string_view name) const { return tools_[name].exists(); }
  // Returns a frontend tool as the host gave it. The view is absent for a tool that the session runs itself.
  [[nodiscard]] JsonView ownTool(std::string_view name) const { return option("tools")[name]; }
  [[nodiscard]] Result<> checkCall(std::string_view name, JsonView arguments) const;
  // These two return the `tools` and the `context` of a run's request.
  [[nodiscard]] Json toolDeclarations() const;
  [[nodiscard]] Json contextEntries() const;

  // Returns {source, params, columns} for a table's page spec. On the dashboard, the spec may be absent.
  [[nodiscard]] Result<Json> completePageSpec(JsonView spec) const;
  // Asks the host for one page of a completed spec.
  void loadPage(std::string_view tableId, JsonView spec, std::size_t limit, std::string_view cursor) const;

  [[nodiscard]] Context describe() const;

 private:
  void offer(JsonView declaration);
  [[nodiscard]] JsonArrayOf<Chip> chips() const;
  [[nodiscard]] JsonArrayOf<std::string_view> defaultSuggestions() const;

  Commands& commands_;
  const Dashboard* dashboard_;
  Json options_;
  Json appContext_;
  // This object maps the name of each tool on offer to its declaration.
  Json tools_;
  Json lastWarning_;
};

}  // namespace mcpstack::session
