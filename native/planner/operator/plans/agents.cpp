#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

constexpr int conversationsRead = 20;
constexpr std::size_t maxAgentsRead = 20;

Text budgetState(JsonView budget) {
  const Text spent = dollars(budget["spentUsd"].number());
  if (!budget["limitUsd"].exists()) return fill("{} spent this month, with no budget set", {spent});
  return fill("{} left of this month's {} budget, with {} spent",
              {dollars(budget["remainingUsd"].number()), dollars(budget["limitUsd"].number()), spent});
}

Text serversOfAgent(JsonView agent) {
  const Items servers = itemsOf(agent["servers"]);
  return servers.empty() ? "no MCP server" : series(linksTo(serverKind, servers));
}

Step<JsonView> agentDetail(Task& task) {
  return task.turn.read("GetAgent", idArgument(agentKind, TRY(task.one(agentKind))));
}

Json conversationFilters(const Task& task, JsonView agent) {
  Json filters = idArgument(agentKind, agent).add("limit", conversationsRead);
  if (task.has(Sense::review | Sense::trouble | Sense::error)) filters.add("needsReview", true);
  if (const auto range = task.range()) filters.add("range", nameOf(*range));
  return filters;
}

}  // namespace

Step<> listAgents(Task& task) {
  Items agents = TRY(task.all(agentKind));
  Text finding = fill("You have {}, {} of them built in.",
                      {several(agents.size(), "agent"), std::ssize(itemsWhere(agents, isBuiltIn))});

  if (task.has(Sense::aboutServer) && task.has(Sense::namesServer | Sense::here | Sense::pronoun)) {
    const JsonView server = TRY(task.one(serverKind));
    agents = itemsWhere(
        agents, [&](JsonView agent) { return anyWith(itemsOf(agent["servers"]), "id", server["id"]); });
    finding = fill("{} is used by {}.", {linkTo(serverKind, server), several(agents.size(), "agent")});
  } else if (task.has(Sense::usage | Sense::spend | Sense::budget | Sense::most | Sense::least |
                      Sense::quota | Sense::credit) &&
             !agents.empty()) {
    const bool seesCosts = agents.front()["budget"].exists();
    const Items own = itemsWhere(agents, std::not_fn(isBuiltIn));
    agents = ranked(own.empty() ? agents : own, [&](JsonView agent) {
      return (seesCosts ? agent["budget"]["spentUsd"] : agent["conversations30d"]).number() *
             (task.has(Sense::least) ? -1 : 1);
    });
    finding =
        fill("{} has the {} usage.", {agents.front()["name"], task.has(Sense::least) ? "lowest" : "highest"});
  }

  Texts lines;
  for (const JsonView agent : agents) {
    Text line = fill("{}: {} in 30 days", {linkTo(agentKind, agent),
                                           several(agent["conversations30d"].integer(), "conversation")});
    if (agent["budget"].exists() && !isBuiltIn(agent)) {
      line = fill("{}; {}", {line, budgetState(agent["budget"])});
    }
    lines.push_back(line);
  }
  task.turn.say(finding);
  task.turn.say(bullets(lines));
  return {};
}

Step<> summarizeAgent(Task& task) {
  const JsonView agent = TRY(agentDetail(task));
  if (task.has(Sense::model)) {
    const bool isDefault = !agent["model"].exists();
    return task.turn.stop(
        fill(isDefault ? "{} uses the default model, {}." : "{} uses the model {}.",
             {linkTo(agentKind, agent), code(agent[isDefault ? "defaultModel" : "model"].string())}));
  }
  if (task.has(Sense::stepLimit)) {
    return task.turn.stop(fill("{} has a limit of {}.",
                               {linkTo(agentKind, agent), counted(agent["maxSteps"].integer(), "step")}));
  }
  if (task.has(Sense::prompt | Sense::description)) {
    const std::string_view field = task.has(Sense::prompt) ? "prompt" : "description";
    if (agent[field].string().empty()) {
      return task.turn.stop(fill("{} has no {}.", {linkTo(agentKind, agent), field}));
    }
    return task.turn.stop(fill("The {} of {} is: {}", {field, linkTo(agentKind, agent), agent[field]}));
  }

  const JsonView budget = agent["budget"];
  const bool isTight =
      budget["limitUsd"].exists() && budget["spentUsd"].number() >= 0.8 * budget["limitUsd"].number();
  Insight insight{.title = agent["name"],
                  .summary = fill("{} uses {}.", {agent["name"], serversOfAgent(agent)}),
                  .tone = isTight ? Tone::warning : Tone::info};
  if (budget.exists()) insight.summary += fill("It has {}.", {budgetState(budget)});
  insight.metrics = {{"Conversations, 30d", agent["conversations30d"]},
                     {"To review", agent["conversationsToReview"]}};
  if (!agent["description"].string().empty()) {
    insight.findings.push_back(sentence(agent["description"].string()));
  }
  insight.links = {{"Usage", routeOf(agentKind, agent, "usage")},
                   {"Conversations", routeOf(agentKind, agent, "conversations")}};
  showInsight(task.turn, insight);
  task.turn.say("{} has {} to review.", {linkTo(agentKind, agent),
                                         several(agent["conversationsToReview"].integer(), "conversation")});
  return {};
}

Step<> describeAgentServers(Task& task) {
  const JsonView agent = TRY(agentDetail(task));
  task.turn.say("{} is connected to {}.", {linkTo(agentKind, agent), serversOfAgent(agent)});
  if (!task.has(toolWords)) return {};
  const Items tools = itemsWith(itemsOf(agent["tools"]), "enabled", true);
  task.turn.say(tools.empty() ? Text("It has no tools.")
                              : fill("It can call {}.", {codeSeries(valuesOf(tools, "toolName"))}));
  return {};
}

Step<> describeBudget(Task& task) {
  const JsonView agent = TRY(agentDetail(task));
  if (!agent["budget"].exists()) {
    return task.turn.stop("You do not have permission to see billing, which budgets are part of.");
  }
  task.turn.say("{} has {}.", {linkTo(agentKind, agent), budgetState(agent["budget"])});
  return {};
}

Step<> chartAgentUsage(Task& task) {
  const JsonView agent = TRY(task.one(agentKind));
  const TimeRange range = task.range().value_or(TimeRange::month);
  const JsonView usage =
      TRY(task.turn.read("GetAgentUsage", idArgument(agentKind, agent).add("range", nameOf(range))));
  const JsonView totals = usage["totals"];
  const bool seesCosts = totals["costUsd"].exists();

  Text finding =
      fill("In {}, {} made {} and used {}.",
           {during(range), linkTo(agentKind, agent), several(totals["modelCalls"].integer(), "model call"),
            several(totals["inputTokens"].integer() + totals["outputTokens"].integer(), "token")});
  if (seesCosts) finding += fill("That cost {}.", {dollars(totals["costUsd"].number())});
  if (task.has(Sense::user | Sense::why)) {
    reportSpenders(task, itemsOf(usage["byUser"]), "user", range);
  } else {
    const Plot plot = seesCosts ? Plot{"Cost", "costUsd"} : Plot{"Model calls", "modelCalls"};
    showChart(task.turn, {fill("Usage of {} by day", {agent["name"]}),
                          seesCosts ? "USD" : "calls",
                          itemsOf(usage["byDay"]),
                          "name",
                          {plot}});
  }
  task.turn.say(finding);
  return {};
}

Step<> listConversations(Task& task) {
  const bool ofOne = task.has(Sense::aboutAgent);
  Items agents = ofOne ? Items{TRY(task.one(agentKind))} : TRY(task.own(agentKind));
  if (agents.empty()) agents = TRY(task.all(agentKind));
  agents = rankedBy(agents, "conversations30d");
  agents.resize(std::min(agents.size(), maxAgentsRead));
  for (const JsonView agent : agents) {
    task.turn.prefetch("ListAgentConversations", conversationFilters(task, agent));
  }

  Json rows = Json::array();
  Texts lines;
  for (const JsonView agent : agents) {
    for (const JsonView conversation :
         TRY(task.turn.list("ListAgentConversations", conversationFilters(task, agent)))) {
      rows.push(Json(conversation).add("agent", agent["name"]));
    }
    lines.push_back(
        fill("{} had {} in the last 30 days, and has {} to review.",
             {linkTo(agentKind, agent), several(agent["conversations30d"].integer(), "conversation"),
              agent["conversationsToReview"]}));
  }
  task.turn.say(lines.size() == 1 ? lines.front() : bullets(lines));

  const bool forReview = task.has(Sense::review | Sense::trouble | Sense::error);
  if (ofOne && !forReview && !task.range() && rows.size() > 0) {
    showPages(task.turn, fill("Conversations of {}", {agents.front()["name"]}), "agentConversations",
              idArgument(agentKind, agents.front()), task.request.count);
    return {};
  }
  showRows(task.turn, forReview ? "Conversations to review" : "Recent conversations",
           {{"at", "Time", "time"},
            {"agent", "Agent"},
            {"name", "Conversation"},
            forReview ? Column{"reviewReason", "Why"} : Column{"user", "User"}},
           newestFirst(itemsOf(rows)));
  return {};
}

}  // namespace mcpstack::planner
