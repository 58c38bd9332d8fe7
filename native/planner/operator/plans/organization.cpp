#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {

Step<JsonView> readAnalytics(Task& task, TimeRange range) {
  return task.turn.read("GetDashboardAnalytics", Json::object({{"range", nameOf(range)}}));
}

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
  if (stats["serverCount"].integer() == 0) {
    return task.turn.stop(
        "You have no servers yet. To get started, give me the URL of an OpenAPI spec and ask for a server.");
  }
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
  if (ofServer) changes = itemsWith(changes, "targetId", server["id"]);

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
    const Items editable = itemsWith(TRY(task.all(serverKind)), "canEdit", true);
    if (!granted["manageServers"].boolean() && !editable.empty()) {
      text += fill("A grant of your own lets you edit {}.", {series(linksTo(serverKind, editable))});
    }
  }
  task.turn.say(text);
  return {};
}

}  // namespace mcpstack::planner
