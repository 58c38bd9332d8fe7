#pragma once

#include "shared/dashboard/client_tools.h"
#include "shared/session/commands.h"
#include "shared/session/dashboard.h"

namespace mcpstack::session {

constexpr std::string_view supportContextTool = "getSupportPageContext";

Json declareTool(const dashboard::ClientTool& tool);
Json chip(std::string_view label, std::string_view value);

// What the host has said about its page: its context, its tools and page sources, and what kind of page it
// is.
class HostPage {
 public:
  HostPage(Commands& commands, const Dashboard* dashboard) : commands_(commands), dashboard_(dashboard) {}

  void configure(JsonView options);
  // Follows a navigation that the host has not reported yet.
  void setRoute(std::string_view route);

  [[nodiscard]] JsonView option(std::string_view name) const { return options_[name]; }
  // Null on any other page.
  [[nodiscard]] const Dashboard* dashboard() const {
    return option("dashboard").isObject() ? dashboard_ : nullptr;
  }
  // Without what was withheld.
  [[nodiscard]] const Json& appContext() const { return appContext_; }
  [[nodiscard]] std::string_view route() const { return appContext_["route"].string(); }
  // The result of getDashboardContext.
  [[nodiscard]] Json dashboardContext() const;

  [[nodiscard]] bool hasTool(std::string_view name) const { return tools_[name].exists(); }
  // As the host gave it. Nothing for a tool that the session runs itself.
  [[nodiscard]] JsonView ownTool(std::string_view name) const { return option("tools")[name]; }
  [[nodiscard]] Result<> checkCall(std::string_view name, JsonView arguments) const;
  // The `tools` and `context` of a run.
  [[nodiscard]] Json toolDeclarations() const;
  [[nodiscard]] Json contextEntries() const;

  // {source, params, columns} for a table's page spec, which on the dashboard may be absent.
  [[nodiscard]] Result<Json> completePageSpec(JsonView spec) const;
  // Asks the host for one page of a completed spec.
  void loadPage(std::string_view tableId, JsonView spec, std::size_t limit, std::string_view cursor) const;

  // {chips, suggestions, sent?}: what the agent can see, and what one might ask here.
  [[nodiscard]] Json describe() const;

 private:
  void offer(JsonView declaration);
  [[nodiscard]] Json chips() const;
  [[nodiscard]] Json starters() const;

  Commands& commands_;
  const Dashboard* dashboard_;
  Json options_;
  Json appContext_;
  // Declarations by name.
  Json tools_;
  Json lastWarning_;
};

}  // namespace mcpstack::session
