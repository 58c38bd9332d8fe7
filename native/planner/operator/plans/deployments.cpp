#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

constexpr int deploymentsRead = 20;

Text describeOutcome(JsonView deployment, Instant now) {
  return fill("{} {}: {}",
              {deployment["status"], ago(deployment["at"], now), sentence(deployment["summary"].string())});
}

Json deploymentFilters(const Task& task, bool onlyFailed) {
  Json filters = Json::object({{"limit", deploymentsRead}});
  if (onlyFailed) filters.add("status", "failed");
  if (const auto range = task.range()) filters.add("range", nameOf(*range));
  return filters;
}

Text inRange(const Task& task) {
  return task.range() ? fill(" in {}", {during(*task.range())}) : Text();
}

// `servers` supplies the name of each deployment's server.
void showDeployments(Task& task, const Text& title, const Items& deployments, const Items& servers) {
  Json rows = Json::array();
  for (const JsonView deployment : deployments) {
    for (const JsonView server : itemsWith(servers, "id", deployment["serverId"])) {
      rows.push(Json(deployment).add("server", server["name"]));
    }
  }
  showRows(
      task.turn, title,
      {{"at", "Time", "time"}, {"server", "Server"}, {"status", "Status", "status"}, {"summary", "Result"}},
      itemsOf(rows));
}

}  // namespace

Step<> describeDeployment(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const JsonView state = TRY(task.turn.read("GetMcpServerDeployment", idArgument(serverKind, server)));
  const JsonView latest = state["latest"];
  const Text name = linkTo(serverKind, server);
  if (!latest.exists()) return task.turn.stop(fill("{} is built in, so it has no deployments.", {name}));

  task.turn.say("The latest deployment of {} {}", {name, describeOutcome(latest, task.now)});
  if (latest["status"].string() == "failed") {
    task.turn.say("Revision {} still serves. Fix the source, and then ask me to refresh it.",
                  {state["revision"]});
  } else {
    task.turn.say("Revision {} is serving. It was deployed by {}.", {state["revision"], latest["actor"]});
  }
  return {};
}

Step<> listDeployments(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const bool onlyFailed = task.has(Sense::error | Sense::trouble);
  const Items deployments =
      TRY(task.turn.list("ListMcpServerDeploymentOperations",
                         deploymentFilters(task, onlyFailed).add("serverId", server["id"])));
  const Text name = linkTo(serverKind, server);
  const std::string_view noun = onlyFailed ? "failed deployment" : "deployment";
  if (deployments.empty()) return task.turn.stop(fill("{} has had no {}s{}.", {name, noun, inRange(task)}));

  const Text title = fill("Deployments of {}", {server["name"]});
  if (onlyFailed || task.range()) {
    showDeployments(task, title, deployments, {server});
  } else {
    showPages(task.turn, title, "serverDeploymentOperations", idArgument(serverKind, server),
              task.request.count);
  }
  task.turn.say("The latest {} of {} was {}: {}", {noun, name, ago(deployments.front()["at"], task.now),
                                                   sentence(deployments.front()["summary"].string())});
  return {};
}

Step<> listDeploymentLogs(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const Items lines = TRY(task.turn.list("GetMcpServerDeploymentLogs", idArgument(serverKind, server)));
  const Text name = linkTo(serverKind, server);
  if (lines.empty()) return task.turn.stop(fill("{} has no deployment logs.", {name}));

  showPages(task.turn, fill("Deployment logs of {}", {server["name"]}), "serverDeploymentLogs",
            idArgument(serverKind, server), task.request.count);
  const JsonView newest = newestFirst(lines).front();
  const Items errors = itemsWith(itemsWith(lines, "deploymentId", newest["deploymentId"]), "level", "error");
  if (errors.empty()) {
    task.turn.say("The latest deployment of {}, {}, logged no errors.", {name, ago(newest["at"], task.now)});
  } else {
    task.turn.say("The latest deployment of {} logged an error {}: {}",
                  {name, ago(newest["at"], task.now), sentence(errors.front()["message"].string())});
  }
  return {};
}

Step<Items> readAllDeployments(Task& task, bool onlyFailed) {
  Items deployments;
  for (const JsonView page :
       TRY(task.readEachServer("ListMcpServerDeploymentOperations", deploymentFilters(task, onlyFailed)))) {
    std::ranges::copy(page["items"].items(), std::back_inserter(deployments));
  }
  return newestFirst(deployments);
}

Step<> listAllDeployments(Task& task) {
  const bool onlyFailed = task.has(Sense::error | Sense::trouble);
  const Items deployments = TRY(readAllDeployments(task, onlyFailed));
  const Items servers = TRY(task.all(serverKind));
  if (deployments.empty()) {
    return task.turn.stop(
        fill("There have been no {}deployments{}.", {onlyFailed ? fill("failed ") : Text(), inRange(task)}));
  }

  showDeployments(task, onlyFailed ? "Failed deployments" : "Recent deployments", deployments, servers);
  const Items failures = itemsWith(deployments, "status", "failed");
  const JsonView notable = failures.empty() ? deployments.front() : failures.front();
  Text finding = onlyFailed
                     ? fill("I found {}{}.", {several(failures.size(), "failed deployment"), inRange(task)})
                     : fill("Of {}{}, {} failed.", {several(deployments.size(), "recent deployment"),
                                                    inRange(task), std::ssize(failures)});
  finding += fill("Most recently, {} {}",
                  {series(linksTo(serverKind, itemsWith(servers, "id", notable["serverId"]))),
                   describeOutcome(notable, task.now)});
  task.turn.say(finding);
  return {};
}

}  // namespace mcpstack::planner
