#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

constexpr double nearLimit = 0.8;
constexpr std::size_t maxSpenders = 10;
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

// Writes a quota's use as in "4 of 25".
Text quotaState(JsonView quota) {
  const auto amount = [&](JsonView value) {
    return quota["name"].string() == "credits" ? dollars(value.number()) : Text(value);
  };
  if (!quota["limit"].exists()) return fill("{}, no limit", {amount(quota["used"])});
  return fill("{} of {}", {amount(quota["used"]), amount(quota["limit"])});
}

}  // namespace

Text describeQuota(JsonView quota) {
  const Text used = quota["limit"].exists() ? fill(" ({})", {percent(shareUsed(quota), 1)}) : Text();
  return fill("{}: {}{}.", {quotaLabel(quota), quotaState(quota), used});
}

Items tightQuotas(JsonView billing) {
  return ranked(
      itemsWhere(itemsOf(billing["quotas"]), [](JsonView quota) { return shareUsed(quota) >= nearLimit; }),
      shareUsed);
}

Step<> describeLimits(Task& task) {
  const JsonView billing = TRY(task.turn.read("GetDashboardStats"))["billing"];
  if (!billing.exists()) return task.turn.stop(noBillingAccess);

  const Items tight = tightQuotas(billing);
  Insight insight{.title = fill("{} plan", {billing["plan"]}),
                  .tone = tight.empty() ? Tone::ok : Tone::warning,
                  .links = {{"Billing", "/settings/billing"}}};
  const std::string_view asked = task.has(Sense::server | Sense::servers)     ? "servers"
                                 : task.has(Sense::agent | Sense::agents)     ? "agents"
                                 : task.has(Sense::gateway | Sense::gateways) ? "gateways"
                                 : task.has(Sense::requests)                  ? "tool_calls"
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

Step<> explainObstacles(Task& task) {
  TRY(describePermissions(task));
  return describeLimits(task);
}

Step<> describeCredits(Task& task) {
  const TimeRange range = task.range().value_or(TimeRange::month);
  task.turn.prefetch("GetDashboardStats", Json::object());
  const JsonView analytics = TRY(readAnalytics(task, range));
  const JsonView billing = TRY(task.turn.read("GetDashboardStats"))["billing"];
  if (!billing.exists()) return task.turn.stop(noBillingAccess);
  for (const Token& token : task.request.tokens) {
    const Items named = itemsWith(itemsOf(analytics["spendByUser"]), "name", token.text);
    if (named.empty()) continue;
    return task.turn.stop(
        fill("{} spent {} in {}.", {token.text, dollars(named.front()["costUsd"].number()), during(range)}));
  }

  Text finding;
  for (const JsonView quota : itemsWith(itemsOf(billing["quotas"]), "name", "credits")) {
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
  top.resize(std::min(top.size(), maxSpenders));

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
