// A write is reported from its result alone. The request is not read again, because the user may have edited
// the arguments, or moved to another page, while it waited for approval.
#include "native/planner/operator/plans/plans.h"
#include "shared/dashboard/routes.h"

namespace mcpstack::planner {
namespace {

Text enabledShare(JsonView server) {
  return fill("{} of its {} {} enabled.",
              {server["enabledToolCount"], several(server["toolCount"].integer(), "tool"),
               server["enabledToolCount"].integer() == 1 ? "is" : "are"});
}

Text serverCreated(JsonView server, JsonView /*arguments*/) {
  Text text = fill("{} is live at {}\n\n{}",
                   {linkTo(serverKind, server), code(server["mcpUrl"].string()), enabledShare(server)});
  if (server["enabledToolCount"] != server["toolCount"]) {
    text += "Tools that change data stay off until you enable them.";
  }
  return text;
}

Text serverRefreshed(JsonView server, JsonView /*arguments*/) {
  Texts differences;
  for (const std::string_view kind : {"added", "changed", "removed"}) {
    if (server[kind].size() > 0) differences.push_back(fill("{} {}", {kind, codeSeries(server[kind])}));
  }
  return fill(
      "{} is at revision {}. {} {}",
      {linkTo(serverKind, server), server["revision"],
       differences.empty() ? Text("No tool changed.") : fill("The refresh {}.", {series(differences)}),
       enabledShare(server)});
}

Text describeUpdate(const Kind& kind, JsonView resource, JsonView arguments) {
  constexpr std::pair<std::string_view, std::string_view> labels[] = {
      {"name", "name"},           {"description", "description"}, {"openApiUrl", "OpenAPI URL"},
      {"baseUrl", "base URL"},    {"mcpUrl", "MCP URL"},          {"timeoutMs", "timeout"},
      {"maxSteps", "step limit"}, {"prompt", "prompt"},           {"model", "model"},
      {"serverIds", "servers"},   {"monthlyBudgetUsd", "budget"}};
  Texts fields;
  for (const auto& [key, label] : labels) {
    const bool isCleared = arguments["clear"].at(0).string() == key;
    if (arguments[key].exists() || isCleared) fields.emplace_back(label);
  }
  if (fields.size() == 1 && arguments["name"].exists()) {
    return fill("The {} is now called {}.", {kind.noun, linkTo(kind, resource)});
  }
  Text text = fill("I updated the {} of {}.",
                   {fields.empty() ? Text("settings") : series(fields), linkTo(kind, resource)});
  if (arguments["openApiUrl"].exists() || arguments["mcpUrl"].exists()) {
    text += "Its tools stay as they are until you ask me to refresh it.";
  }
  return text;
}

Text toolsSwitched(JsonView result, JsonView /*arguments*/) {
  const Text place = linkTo(result["name"], routeOf(serverKind, result, "tools"));
  const std::string_view state = result["enabled"].boolean() ? "enabled" : "disabled";
  if (result["changed"].size() == 0) return fill("Those tools of {} were already {}.", {place, state});
  return fill("I {} {} on {}, which now has {}.",
              {state, codeSeries(result["changed"]), place,
               several(result["enabledToolCount"].integer(), "enabled tool")});
}

Text attachmentChanged(JsonView result, JsonView /*arguments*/) {
  const Text server =
      linkTo(serverKind, Json::object({{"id", result["serverId"]}, {"name", result["serverName"]}}));
  if (!result["attached"].boolean()) {
    return fill("{} is now detached from its Gateway. Its own hosted URL still works.", {server});
  }
  return fill("{} is now attached to {}.", {server, linkTo(gatewayKind, result["gateway"])});
}

struct Receipt {
  std::string_view tool;
  Text (*describe)(JsonView result, JsonView arguments);
};

constexpr Receipt receipts[] = {
    {"CreateMcpServer", serverCreated},
    {"UpdateMcpServer",
     [](JsonView result, JsonView arguments) { return describeUpdate(serverKind, result, arguments); }},
    {"RefreshMcpServerOpenApi", serverRefreshed},
    {"UpdateMcpServerTool", toolsSwitched},
    {"BulkUpdateMcpServerTools", toolsSwitched},
    {"AttachGatewayToMcpServer", attachmentChanged},
    {"DetachGatewayFromMcpServer", attachmentChanged},
    {"CreateAgent",
     [](JsonView result, JsonView) {
       return fill(
           "I created the agent {}. Try it in its {}.",
           {linkTo(agentKind, result), linkTo("playground", routeOf(agentKind, result, "playground"))});
     }},
    {"UpdateAgent",
     [](JsonView result, JsonView arguments) { return describeUpdate(agentKind, result, arguments); }},
    {"CreateGateway",
     [](JsonView result, JsonView) {
       return fill("I created {}. Its MCP URL is {}",
                   {linkTo(gatewayKind, result), code(result["mcpUrl"].string())});
     }},
};

// Returns the page's title, with the name of its resource if the turn has read it.
Text describePage(const Turn& turn, std::string_view route) {
  const dashboard::Route* page = dashboard::findRoute(route);
  if (page == nullptr) return "the page";

  for (const Exchange& exchange : turn.exchanges()) {
    Items resources = itemsOf(exchange.result["items"]);
    resources.push_back(exchange.result["gateway"]);
    for (const JsonView resource : resources) {
      const std::string path = std::string(route.substr(0, route.find('?'))) + "/";
      if (!resource["id"].isString() || !path.contains("/" + resource["id"].copyString() + "/")) continue;
      const bool isMainPage = page->tab.empty() || page->tab == "overview";
      return linkTo(
          isMainPage ? Text(resource["name"]) : fill("the {} tab of {}", {page->tab, resource["name"]}),
          route);
    }
  }
  return page->title;
}

}  // namespace

Step<> explainUndo(Task& task) {
  const std::string& write = task.focus.latestWrite;
  if (write.empty()) {
    return task.turn.stop(
        fill("I have changed nothing in the last few messages, so there is nothing for me to undo. An "
             "earlier change has **Undo** on its receipt, or you can tell me what it should go back to."));
  }
  if (write.starts_with("Create")) {
    return task.turn.stop(
        "A creation cannot be undone, and deleting is not available to the operator. You can delete it on "
        "its own page, which is linked above.");
  }
  if (write.starts_with("Refresh")) {
    return task.turn.stop(
        "A refresh cannot be undone. Restore the old spec, and ask me to refresh the server again.");
  }
  return task.turn.stop(
      fill("Press **Undo** on the receipt of that change, above. If the same thing has been changed again "
           "since, tell me what it should go back to."));
}

bool reportOutcomes(Turn& turn) {
  Texts reports;
  bool changed = false;
  for (const Exchange& exchange : turn.exchanges()) {
    const auto* receipt = std::ranges::find(receipts, exchange.tool, &Receipt::tool);
    const bool isWrite = receipt != std::end(receipts);
    const bool navigated = exchange.tool == "navigateDashboard";
    const bool reloaded = exchange.tool == "refreshDashboardView" && !changed;
    if (!isWrite && !navigated && !reloaded) continue;

    if (exchange.failure) {
      reports.push_back(describeFailure(*exchange.failure, isWrite));
    } else if (isWrite) {
      const JsonView edited = exchange.result["editedArguments"];
      reports.push_back(
          receipt->describe(exchange.result, edited.isObject() ? edited : JsonView(exchange.arguments)));
      changed = true;
    } else {
      reports.push_back(navigated
                            ? fill("I opened {}.", {describePage(turn, exchange.arguments["route"].string())})
                            : "I refreshed the page.");
    }
  }

  if (changed) turn.prefetch("refreshDashboardView", Json::object());
  for (const Text& report : reports) {
    turn.say(report);
  }
  return !reports.empty();
}

}  // namespace mcpstack::planner
