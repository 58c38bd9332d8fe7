#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

// In "an agent for orders", "orders" names no server. In "an agent that uses orders", it does.
Items serversToGive(const Task& task) {
  Items servers;
  bool given = false;
  std::size_t at = 0;
  for (const Mention& mention : task.mentionsOf(&serverKind)) {
    for (; at < mention.at; ++at) {
      const Token& token = task.request.tokens[at];
      given = given || token.is(Sense::linked) || token.isOneOf({"with", "on", "use", "uses", "using"});
    }
    const bool isCalledServer = tokenAt(task.request.tokens, mention.at + 1).senses.has(Sense::server);
    if ((given || isCalledServer) && mention.candidates.size() == 1) {
      servers.push_back(mention.candidates.front());
    }
  }
  return servers;
}

}  // namespace

Step<> createAgent(Task& task) {
  Json arguments = Json::object({{"name", TRY(newName(task, agentKind))}});
  if (const auto description = task.request.value(Sense::description)) {
    arguments.add("description", *description);
  }
  if (const auto prompt = task.request.value(Sense::prompt)) arguments.add("prompt", *prompt);
  if (const auto model = task.request.value(Sense::model)) arguments.add("model", *model);

  Items servers = serversToGive(task);
  if (servers.empty() && task.has(Sense::here) && task.has(Sense::server)) {
    servers = TRY(task.each(serverKind));
  }
  if (!servers.empty()) arguments.add("serverIds", valuesOf(servers, "id"));
  const Token* amount = task.request.first(Shape::number);
  if (amount != nullptr && task.has(Sense::budget | Sense::period)) {
    arguments.add("monthlyBudgetUsd", amount->number());
  }
  task.turn.act("CreateAgent", arguments);
  return {};
}

Step<> updateAgent(Task& task) {
  const JsonView agent = TRY(task.one(agentKind));
  const Text name = linkTo(agentKind, agent);
  Json changes = idArgument(agentKind, agent);
  if (task.has(Sense::model) && task.has(Sense::remove | Sense::clear)) {
    changes.add("clear", Json::array({"model"}));
  } else {
    TRY(addTextChanges(task, name, changes));
  }

  if (task.has(Sense::add) && changes["prompt"].exists()) {
    const std::string_view before =
        TRY(task.turn.read("GetAgent", idArgument(agentKind, agent)))["prompt"].string();
    if (!before.empty()) changes.set("prompt", std::string(before) + "\n" + changes["prompt"].copyString());
  }

  const Token* amount = task.request.first(Shape::number);
  const bool isOfBudget = task.has(Sense::budget | Sense::quota | Sense::spend);
  const double limit = agent["budget"]["limitUsd"].number();
  if (task.has(Sense::stepLimit)) {
    if (amount == nullptr || isOfBudget || task.request.beside(*amount, -1).word == "by") {
      return task.turn.stop("Give me the new step limit by itself, as in “set the step limit to 20”.");
    }
    changes.add("maxSteps", amount->number());
  } else if (isOfBudget && limit > 0 && task.request.says({"double", "halve"})) {
    changes.add("monthlyBudgetUsd", task.request.says({"double"}) ? limit * 2 : limit / 2);
  } else if (isOfBudget && amount == nullptr && task.has(Sense::remove | Sense::clear)) {
    changes.add("clear", Json::array({"monthlyBudgetUsd"}));
  } else if (isOfBudget) {
    if (amount == nullptr) {
      return task.ask(Slot::amount, fill(" for the monthly budget of {}, in dollars?", {name}));
    }
    const Token& verb = tokenAt(task.request.tokens, task.request.verbAt);
    const bool lowers = verb.isOneOf({"lower", "reduce", "decrease", "shrink"});
    const bool isRelative = task.request.beside(*amount, -1).word == "by" || verb.word == "add";
    const double change = isRelative && lowers ? -amount->number() : amount->number();
    changes.add("monthlyBudgetUsd", change + (isRelative ? limit : 0));
  }

  if (changes.size() == 1) {
    return task.turn.stop(
        fill("On {} I can change the name, description, prompt, model, step limit, budget or servers. Say "
             "which, and to what.",
             {name}));
  }
  task.turn.act("UpdateAgent", changes);
  return {};
}

Step<> changeAgentServers(Task& task) {
  const JsonView agent = TRY(task.one(agentKind));
  const Items named = TRY(task.each(serverKind));
  const bool removing = task.has(Sense::remove | Sense::detach);
  const Items before = itemsOf(agent["servers"]);

  Items after = itemsWhere(before, [&](JsonView server) { return !anyWith(named, "id", server["id"]); });
  if (!removing) after.insert(after.end(), named.begin(), named.end());
  if (after.size() == before.size()) {
    return task.turn.stop(fill("{} {} {}, so there is nothing to change.",
                               {linkTo(agentKind, agent), removing ? "does not use" : "already uses",
                                series(linksTo(serverKind, named))}));
  }
  task.turn.act("UpdateAgent", idArgument(agentKind, agent).add("serverIds", valuesOf(after, "id")));
  return {};
}

}  // namespace mcpstack::planner
