#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

Json idsOf(const Items& resources) {
  Json ids = Json::array();
  for (const JsonView resource : resources) {
    ids.push(resource["id"]);
  }
  return ids;
}

// In "an agent for weather questions", "weather" names no server. In "an agent that uses weather", it does.
Items serversToGive(const Task& task) {
  Items servers;
  bool given = false;
  std::size_t at = 0;
  for (const Mention& mention : task.mentionsOf(&serverKind)) {
    for (; at < mention.at; ++at) {
      const Token& token = task.request.tokens[at];
      given = given || token.is(Sense::linked) || token.word == "with" || token.word == "on" ||
              token.word.starts_with("us");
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
  if (!servers.empty()) arguments.add("serverIds", idsOf(servers));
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
  if (isOfBudget && limit > 0 && task.request.says({"double", "halve"})) {
    changes.add("monthlyBudgetUsd", task.request.says({"double"}) ? limit * 2 : limit / 2);
  } else if (isOfBudget && amount == nullptr && task.has(Sense::remove | Sense::clear)) {
    changes.add("clear", Json::array({"monthlyBudgetUsd"}));
  } else if (isOfBudget) {
    if (amount == nullptr) {
      return task.ask(Slot::amount, fill(" for the monthly budget of {}, in dollars?", {name}));
    }
    const std::string& verb = tokenAt(task.request.tokens, task.request.verbAt).word;
    const bool lowers = verb == "lower" || verb == "reduce" || verb == "decrease" || verb == "shrink";
    const bool isRelative = (amount - 1)->word == "by" || verb == "add";
    const double change = isRelative && lowers ? -amount->number() : amount->number();
    changes.add("monthlyBudgetUsd", change + (isRelative ? limit : 0));
  }

  if (changes.size() == 1) {
    return task.turn.stop(fill(
        "On {} I can change the name, description, prompt, model, budget or servers. Say which, and to what.",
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

  const auto isIn = [](const Items& items, JsonView server) {
    return !thoseWith(items, "id", server["id"]).empty();
  };
  Items after = those(before, [&](JsonView server) { return !isIn(named, server); });
  if (!removing) after.insert(after.end(), named.begin(), named.end());
  if (after.size() == before.size()) {
    return task.turn.stop(fill("{} {} {}, so there is nothing to change.",
                               {linkTo(agentKind, agent), removing ? "does not use" : "already uses",
                                series(linksTo(serverKind, named))}));
  }
  task.turn.act("UpdateAgent", idArgument(agentKind, agent).add("serverIds", idsOf(after)));
  return {};
}

}  // namespace mcpstack::planner
