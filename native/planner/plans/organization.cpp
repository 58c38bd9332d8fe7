#include "native/planner/plans/plans.h"

namespace mcpstack::planner {
namespace {

constexpr double nearLimit = 0.8;
constexpr std::size_t mostSpenders = 10;
constexpr std::string_view noBillingAccess =
    "You do not have permission to see billing. An owner or admin can tell you, or give you access.";

double shareUsed(JsonView quota) {
  return quota["limit"].exists() ? quota["used"].number() / std::max(quota["limit"].number(), 1e-9) : 0;
}

Text quotaLabel(JsonView quota) {
  constexpr std::pair<std::string_view, std::string_view> labels[] = {{"servers", "Servers"},
                                                                      {"agents", "Agents"},
                                                                      {"gateways", "Gateways"},
                                                                      {"tool_calls", "Tool calls this month"},
                                                                      {"credits", "AI credits this month"}};
  for (const auto& [name, label] : labels) {
    if (quota["name"].string() == name) return label;
  }
  return quota["name"];
}

// "4 of 25"
Text quotaState(JsonView quota) {
  const auto amount = [&](JsonView value) {
    return quota["name"].string() == "credits" ? dollars(value.number()) : Text(value);
  };
  if (!quota["limit"].exists()) return fill("{}, no limit", {amount(quota["used"])});
  return fill("{} of {}", {amount(quota["used"]), amount(quota["limit"])});
}

Text describeQuota(JsonView quota) {
  const Text used = quota["limit"].exists() ? fill(" ({})", {percent(shareUsed(quota), 1)}) : Text();
  return fill("{}: {}{}.", {quotaLabel(quota), quotaState(quota), used});
}

Items tightQuotas(JsonView billing) {
  return ranked(
      those(itemsOf(billing["quotas"]), [](JsonView quota) { return shareUsed(quota) >= nearLimit; }),
      shareUsed);
}

Step<JsonView> readAnalytics(Task& task, TimeRange range) {
  return task.turn.read("GetDashboardAnalytics", Json::object({{"range", nameOf(range)}}));
}

}  // namespace

Step<> listResources(Task& task) {
  constexpr std::array<Plan, kinds.size()> lists = {listServers, listAgents, listGateways};
  const Senses asked = task.request.senses;
  Step<> outcome;
  for (const Kind& kind : kinds) {
    if (!asked.has(kind.plural)) continue;
    task.request.senses = asked.without(kindWords) | kind.plural;
    if (!lists[kind.index](task)) outcome = std::unexpected(Pause{});
  }
  return outcome;
}

Step<> summarizeHealth(Task& task) {
  const JsonView stats = TRY(task.turn.read("GetDashboardStats"));
  const Items issues = rankedBy(itemsOf(stats["issues"]), "errors24h");
  const Text servers = several(stats["serverCount"].integer(), "server");

  Insight insight{.title = fill("Health of {}", {stats["organization"]["name"]}),
                  .tone = issues.empty() ? Tone::ok : Tone::warning};
  Texts names;
  for (const JsonView server : issues) {
    names.emplace_back(server["name"]);
    insight.findings.push_back(fill("{} is {}", {server["name"], statusOf(server)}));
    insight.links.push_back({server["name"], routeOf(serverKind, server)});
  }
  insight.summary =
      issues.empty()
          ? fill("No problems across your {}.", {servers})
          : fill("{} of your {} {} attention: {}.",
                 {std::ssize(issues), servers, issues.size() == 1 ? "needs" : "need", series(names)});
  insight.metrics = {{"Requests, 24h", stats["requests24h"]},
                     {"Error rate", percent(stats["errors24h"].number(), stats["requests24h"].number())},
                     {"Agents", stats["agentCount"]},
                     {"Gateways", stats["gatewayCount"]}};
  const Items tight = tightQuotas(stats["billing"]);
  for (const JsonView quota : tight) {
    insight.findings.push_back(fill("Close to the plan's limit. {}", {describeQuota(quota)}));
  }
  showInsight(task.turn, insight);

  if (!issues.empty()) {
    task.turn.say("Start with {}. Ask “Why is it failing?” and I will look into it.",
                  {linkTo(serverKind, issues.front())});
  } else if (stats["serverCount"].integer() == 0) {
    task.turn.say("To get started, give me the URL of an OpenAPI spec and ask for a server.");
  } else {
    task.turn.say(tight.empty() ? "Nothing needs your attention."
                                : fill("Only your [plan's limits](/settings/billing) need a look."));
  }
  return {};
}

Step<> listChanges(Task& task) {
  const bool ofServer = task.has(Sense::aboutServer);
  const TimeRange range =
      task.range().value_or(ofServer || task.has(Sense::past) ? TimeRange::month : TimeRange::week);
  const JsonView server = ofServer ? TRY(task.one(serverKind)) : JsonView();
  const JsonView analytics = TRY(readAnalytics(task, range));
  Items changes = itemsOf(analytics["changes"]);
  if (ofServer) changes = thoseWith(changes, "targetId", server["id"]);

  const Text scope = ofServer ? fill("to {} in {}", {linkTo(serverKind, server), during(range)})
                              : fill("in {}", {during(range)});
  if (changes.empty()) {
    const JsonView totals = analytics["totals"];
    showInsight(task.turn,
                {.title = "Changes",
                 .summary = fill("I found no changes {}.", {scope}),
                 .metrics = {{"Requests, all servers", totals["requests"]}, {"Errors", totals["errors"]}}});
    return task.turn.stop(range == TimeRange::month
                              ? "I can look back no further than that."
                              : "Name a longer period, such as “this month”, to look further back.");
  }
  showRows(task.turn, fill("Changes {}", {scope}),
           {{"at", "Time", "time"}, {"summary", "Change"}, {"actor", "By"}}, changes);
  const JsonView latest = changes.front();
  task.turn.say("I found {} {}. The latest was by {}, {}: {}",
                {several(changes.size(), "change"), scope, latest["actor"], ago(latest["at"], task.now),
                 sentence(latest["summary"].string())});
  return {};
}

Step<> describeOrganization(Task& task) {
  task.turn.prefetch("ListOrganizations", Json::object());
  const JsonView current = TRY(task.turn.read("CheckOrganizationPermissions"));
  Text text = fill("You are in {}, with the role of {}.", {current["organizationName"], current["role"]});
  Texts others;
  for (const JsonView organization : TRY(task.turn.list("ListOrganizations", Json::object()))) {
    if (organization["id"] != current["organizationId"]) {
      others.emplace_back(organization["name"]);
    } else if (organization["plan"].exists()) {
      text += fill("It is on the {} plan.", {organization["plan"]});
    }
  }
  if (!others.empty()) text += fill("You also belong to {}.", {series(others)});
  task.turn.say(text);
  return {};
}

Step<> describePermissions(Task& task) {
  struct Ability {
    std::string_view key;
    std::string_view wording;
    Senses words;
  };
  using enum Sense;
  constexpr Ability abilities[] = {
      {"manageMembers", "manage members", member | invite | user},
      {"viewBilling", "see billing", billing | spend | credit | quota},
      {"manageAgents", "manage agents", agent | agents | namesAgent},
      {"manageGateways", "manage Gateways", gateway | gateways | namesGateway},
      {"manageServers", "manage servers", server | servers | toolWords | namesServer | namesTool | spec}};
  const JsonView granted = TRY(task.turn.read("CheckOrganizationPermissions"));
  const Text role = fill("Your role in {} is {}", {granted["organizationName"], granted["role"]});

  const auto* asked =
      std::ranges::find_if(abilities, [&](const Ability& ability) { return task.has(ability.words); });
  if (task.has(aboutServer) && task.has(namesServer | namesTool | here | pronoun) &&
      (asked == std::end(abilities) || asked->key == "manageServers")) {
    const JsonView target = TRY(task.one(serverKind));
    task.turn.say(target["canEdit"].boolean() ? "Yes, you can change {}. {}."
                  : isBuiltIn(target)         ? "No: {} is built in, so nobody can change it. {}."
                                              : "No, you do not have permission to change {}. {}.",
                  {linkTo(serverKind, target), role});
    return {};
  }

  Texts allowed;
  Texts denied;
  for (const Ability& ability : abilities | std::views::reverse) {
    (granted[ability.key].boolean() ? allowed : denied).emplace_back(ability.wording);
  }
  Text text = fill("{}.", {role});
  if (asked != std::end(abilities)) {
    text = fill(
        granted[asked->key].boolean() ? "Yes, you can {}. {}" : "No, you do not have permission to {}. {}",
        {asked->wording, text});
  } else {
    text += allowed.empty() ? Text("You can read, but not manage.") : fill("You can {}.", {series(allowed)});
    if (!denied.empty()) text += fill("You do not have permission to {}.", {series(denied, "or")});
  }
  if (granted["editorOf"].size() > 0) {
    const Items editable = thoseWith(TRY(task.all(serverKind)), "canEdit", true);
    if (!granted["manageServers"].boolean() && !editable.empty()) {
      text += fill("A grant of your own lets you edit {}.", {series(linksTo(serverKind, editable))});
    }
  }
  task.turn.say(text);
  return {};
}

Step<> describeLimits(Task& task) {
  const JsonView billing = TRY(task.turn.read("GetDashboardStats"))["billing"];
  if (!billing.exists()) return task.turn.stop(noBillingAccess);

  const Items tight = tightQuotas(billing);
  Insight insight{.title = fill("{} plan", {billing["plan"]}),
                  .tone = tight.empty() ? Tone::ok : Tone::warning,
                  .links = {{"Billing", "/settings/billing"}}};
  const std::string_view asked = task.has(Sense::servers)    ? "servers"
                                 : task.has(Sense::agents)   ? "agents"
                                 : task.has(Sense::gateways) ? "gateways"
                                 : task.has(Sense::requests) ? "tool_calls"
                                                             : "";
  for (const JsonView quota : billing["quotas"].items()) {
    insight.metrics.push_back({quotaLabel(quota), quotaState(quota)});
    if (quota["name"].string() != asked) continue;
    insight.summary = describeQuota(quota);
    if (quota["limit"].exists()) {
      insight.summary += fill(
          "That leaves {}.", {std::max<std::int64_t>(quota["limit"].integer() - quota["used"].integer(), 0)});
    }
  }
  insight.summary += tight.empty() ? "Nothing is close to its limit." : "Close to the limit:";
  for (const JsonView quota : tight) {
    insight.summary += describeQuota(quota);
  }
  showInsight(task.turn, insight);
  task.turn.say("You are on the {} plan. Tool calls and credits start afresh each month, in UTC.",
                {billing["plan"]});
  return {};
}

Step<> describeCredits(Task& task) {
  const TimeRange range = task.range().value_or(TimeRange::month);
  task.turn.prefetch("GetDashboardStats", Json::object());
  const JsonView analytics = TRY(readAnalytics(task, range));
  const JsonView billing = TRY(task.turn.read("GetDashboardStats"))["billing"];
  if (!billing.exists()) return task.turn.stop(noBillingAccess);

  Text finding;
  for (const JsonView quota : thoseWith(itemsOf(billing["quotas"]), "name", "credits")) {
    finding = describeQuota(quota);
    if (quota["limit"].exists()) {
      finding +=
          fill("That leaves {}.", {dollars(std::max(quota["limit"].number() - quota["used"].number(), 0.0))});
    }
  }
  if (const JsonView top = analytics["spendByAgent"].at(0); top["costUsd"].number() > 0) {
    finding +=
        fill("{} spent the most in {}: {}.", {top["name"], during(range), dollars(top["costUsd"].number())});
  }
  task.turn.say(finding);

  Json rows = Json::array();
  for (const JsonView entry : analytics["creditLedger"].items()) {
    rows.push(Json(entry).add("cost", dollars(entry["costUsd"].number()).plain));
  }
  showRows(task.turn, "Credit activity",
           {{"day", "Day"}, {"agent", "Agent"}, {"modelCalls", "Model calls", "number"}, {"cost", "Cost"}},
           itemsOf(rows));
  return {};
}

void reportSpenders(Task& task, const Items& spenders, std::string_view noun, TimeRange range) {
  if (spenders.empty()) return task.turn.say("No {} used a language model in {}.", {noun, during(range)});
  const bool seesCosts = spenders.front()["costUsd"].exists();
  const Plot plot = seesCosts ? Plot{"Cost", "costUsd"} : Plot{"Model calls", "modelCalls"};
  Items top = rankedBy(spenders, plot.key);
  double total = 0;
  for (const JsonView spender : top) {
    total += spender[plot.key].number();
  }
  top.resize(std::min(top.size(), mostSpenders));

  const JsonView most = top.front()[plot.key];
  showChart(task.turn, {fill("{} by {}, {}", {plot.name, noun, during(range)}),
                        seesCosts ? "USD" : "calls",
                        top,
                        "name",
                        {plot}});
  task.turn.say("{} used the most in {}: {}, which is {} of the total.",
                {top.front()["name"], during(range),
                 seesCosts ? dollars(most.number()) : several(most.integer(), "model call"),
                 percent(most.number(), total)});
}

Step<> rankSpending(Task& task) {
  const TimeRange range = task.range().value_or(TimeRange::month);
  const bool byUser = task.has(Sense::user);
  reportSpenders(task, itemsOf(TRY(readAnalytics(task, range))[byUser ? "spendByUser" : "spendByAgent"]),
                 byUser ? "user" : "agent", range);
  return {};
}

}  // namespace mcpstack::planner
