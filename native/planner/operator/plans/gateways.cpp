#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

Text serversBehind(JsonView gateway) {
  Texts names;
  for (const JsonView server : gateway["servers"].items()) {
    names.emplace_back(server["name"]);
  }
  return fill("{}; {}", {names.empty() ? "no servers" : series(names),
                         several(gateway["activeGrantCount"].integer(), "active grant")});
}

Text listOfGateways(const Items& gateways) {
  Texts lines;
  for (const JsonView gateway : gateways) {
    lines.push_back(fill("{}: {}", {linkTo(gatewayKind, gateway), serversBehind(gateway)}));
  }
  return bullets(lines);
}

Step<JsonView> gatewayOf(Task& task, JsonView server) {
  const JsonView attachment =
      TRY(task.turn.read("GetMcpServerGatewayAttachment", idArgument(serverKind, server)));
  if (!attachment["attached"].boolean()) {
    return task.turn.stop(fill("{} has no Gateway attached.", {linkTo(serverKind, server)}));
  }
  return attachment["gateway"];
}

// In "move it from A to B", the destination is B.
Step<JsonView> gatewayToAttach(Task& task) {
  const Tokens& tokens = task.request.tokens;
  const Mentions mentions = task.mentionsOf(&gatewayKind);
  Items destinations;
  for (const Mention& mention : mentions) {
    if (tokenBefore(tokens, mention.at).is(Sense::from | Sense::off) && mentions.size() > 1) continue;
    destinations.insert(destinations.end(), mention.candidates.begin(), mention.candidates.end());
  }
  if (mentions.size() > 1 && destinations.size() == 1) return destinations.front();

  const bool anyGateway = tokenAt(tokens, findSense(tokens, Sense::gateway) - 1).is(Sense::indefinite);
  const Items gateways = TRY(task.all(gatewayKind));
  if (anyGateway && mentions.empty() && gateways.size() > 1 && !task.request.continues) {
    return task.askWhich(gatewayKind, gateways);
  }
  return task.one(gatewayKind);
}

}  // namespace

Step<JsonView> gatewayMeant(Task& task) {
  const bool ofServer = task.has(Sense::aboutServer) && !task.has(Sense::namesGateway) &&
                        (task.has(Sense::namesServer) || !task.page["gatewayId"].exists());
  return ofServer ? gatewayOf(task, TRY(task.one(serverKind))) : task.one(gatewayKind);
}

Step<> listGateways(Task& task) {
  Items gateways = TRY(task.all(gatewayKind));
  if (task.has(Sense::most | Sense::least) && !gateways.empty()) {
    const bool byServers = task.has(Sense::servers);
    gateways = ranked(gateways, [&](JsonView gateway) {
      return byServers ? static_cast<double>(gateway["servers"].size())
                       : gateway["activeGrantCount"].number();
    });
    if (task.has(Sense::least)) std::ranges::reverse(gateways);
    task.turn.say("{} has the {} {}.", {gateways.front()["name"], task.has(Sense::least) ? "fewest" : "most",
                                        byServers ? "servers" : "active grants"});
  } else {
    task.turn.say("You have {}.", {several(gateways.size(), "Gateway")});
  }
  task.turn.say(listOfGateways(gateways));
  return {};
}

Step<> summarizeGateway(Task& task) {
  const JsonView gateway =
      TRY(task.turn.read("GetGateway", idArgument(gatewayKind, TRY(gatewayMeant(task)))));
  Text text = fill("{} serves {}.", {linkTo(gatewayKind, gateway), serversBehind(gateway)});
  task.turn.say(text += sentence(gateway["description"].string()));
  task.turn.say("Its MCP URL is {}", {code(gateway["mcpUrl"].string())});
  return {};
}

Step<> listLinkedServers(Task& task) {
  const JsonView gateway = TRY(task.one(gatewayKind));
  const Items servers = TRY(task.turn.list("ListGatewayLinkedServers", idArgument(gatewayKind, gateway)));
  Texts lines;
  for (const JsonView server : servers) {
    lines.push_back(fill("{}: {}", {linkTo(serverKind, server), statusOf(server)}));
  }
  task.turn.say("{} has {}.", {linkTo(gatewayKind, gateway), several(servers.size(), "linked server")});
  task.turn.say(bullets(lines));
  return {};
}

Step<> listGrants(Task& task) {
  const JsonView gateway = TRY(gatewayMeant(task));
  const Items grants = TRY(task.turn.list("ListGatewayGrants", idArgument(gatewayKind, gateway)));
  task.turn.say("{} has {}, {} of them active.",
                {linkTo(gatewayKind, gateway), several(grants.size(), "grant"),
                 std::ssize(itemsWith(grants, "status", "active"))});
  showRows(task.turn, fill("Grants of {}", {gateway["name"]}),
           {{"name", "Client"},
            {"user", "User"},
            {"status", "Status", "status"},
            {"createdAt", "Granted", "time"}},
           grants);
  return {};
}

Step<> describeAttachment(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const JsonView gateway = TRY(gatewayOf(task, server));
  task.turn.say("{} is attached to {}, which also serves its tools at {}",
                {linkTo(serverKind, server), linkTo(gatewayKind, gateway), code(gateway["mcpUrl"].string())});
  return {};
}

Step<> recommendGateway(Task& task) {
  const Items gateways = rankedBy(TRY(task.all(gatewayKind)), "activeGrantCount");
  if (gateways.empty()) return task.turn.stop("You have no Gateways yet. Ask me to create one.");
  const JsonView server = task.has(Sense::aboutServer) ? TRY(task.one(serverKind)) : JsonView();
  if (server["gatewayId"].exists()) {
    task.turn.say("{} is already behind {}, and a server has one Gateway at a time.",
                  {linkTo(serverKind, server), server["gatewayName"]});
  } else {
    task.turn.say(
        "Every client with a grant on a Gateway can reach all of its servers, so choose by who should reach "
        "{}. {} has the most clients.",
        {server.exists() ? linkTo(serverKind, server) : Text("the server"), gateways.front()["name"]});
  }
  task.turn.say(listOfGateways(gateways));
  return {};
}

Step<> createGateway(Task& task) {
  Json arguments = Json::object({{"name", TRY(newName(task, gatewayKind))}});
  if (const auto description = task.request.value(Sense::description)) {
    arguments.add("description", *description);
  }
  task.turn.act("CreateGateway", arguments);
  return {};
}

Step<> attachGateway(Task& task) {
  // An unknown word is the Gateway's name if the server is pointed at, so it must not put the server in
  // doubt.
  const bool doubtsGateway =
      !task.has(Sense::namesGateway) && !task.page["gatewayId"].exists() && !task.unmatchedName().empty();
  if (doubtsGateway) TRY(task.one(gatewayKind));
  const Items servers = TRY(task.each(serverKind));
  const JsonView gateway = TRY(gatewayToAttach(task));

  for (const JsonView server : servers) {
    if (server["gatewayId"] == gateway["id"]) {
      task.turn.say("{} is already attached to {}.",
                    {linkTo(serverKind, server), linkTo(gatewayKind, gateway)});
    } else {
      task.turn.act("AttachGatewayToMcpServer",
                    idArgument(serverKind, server).add("gatewayId", gateway["id"]));
    }
  }
  return {};
}

Step<> detachGateway(Task& task) {
  const bool fromOne = task.has(Sense::namesGateway) || task.page["gatewayId"].exists();
  const JsonView gateway = fromOne ? TRY(task.one(gatewayKind)) : JsonView();
  for (const JsonView server : TRY(task.each(serverKind))) {
    if (!server["gatewayId"].exists()) {
      task.turn.say("{} has no Gateway attached, so there is nothing to detach.",
                    {linkTo(serverKind, server)});
    } else if (fromOne && server["gatewayId"] != gateway["id"]) {
      task.turn.say("{} is attached to {}, not to {}, so I changed nothing.",
                    {linkTo(serverKind, server), server["gatewayName"], gateway["name"]});
    } else {
      task.turn.act("DetachGatewayFromMcpServer", idArgument(serverKind, server));
    }
  }
  return {};
}

}  // namespace mcpstack::planner
