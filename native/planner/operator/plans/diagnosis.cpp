#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

constexpr int sampleFailures = 200;

// What a failure at each stage of a call means, and what to do about it. The stages are those of `Stage`.
struct Cause {
  std::string_view stage;
  std::string_view meaning;
  std::string_view remedy;
};

constexpr Cause causes[] = {
    {"auth", "the upstream refuses its credential",
     "The credential is missing, expired or revoked. Enter a new one on the Config tab."},
    {"dns", "its upstream's host name no longer resolves",
     "If the API has moved, ask me to set the base URL to its new address."},
    {"connect", "its upstream does not accept connections",
     "Check that the API is running. If it has moved, ask me to set the base URL to its new address."},
    {"tls", "the TLS handshake with its upstream fails",
     "Check that the upstream's certificate is valid and covers its host name."},
    {"address", "its upstream is at a private address",
     "Point it at a public address, or start MCP Stack with --allow-upstream for this one."},
    {"timeout", "its upstream does not answer in time",
     "The fault is upstream. If the API is only slow, ask me to raise the timeout."},
    {"request", "callers send requests that are refused",
     "The fault is with the callers: check their arguments, permissions and plan limits."},
    {"upstream", "its upstream answers with errors",
     "The fault is upstream, so take this to whoever runs that API. Until it is "
     "fixed, I can disable the tool."},
};

constexpr Cause rejectedCalls = {
    "upstream", "its upstream rejects the calls",
    "Check the callers' arguments. If the API has changed, ask me to refresh the tools from its spec."};

constexpr Cause refusedCallers = {"request", "its upstream does not allow the callers what they ask for",
                                  "Check what those callers may do in that API."};

const Cause& causeOf(JsonView failure) {
  const auto* cause = std::ranges::find(causes, failure["stage"].string("upstream"), &Cause::stage);
  const std::int64_t status = failure["statusCode"].integer();
  const bool isCallersOwn = failure["fault"].exists() && !failure["fault"].boolean();
  if (isCallersOwn && (failure["stage"].string() == "auth" || status == 429)) return refusedCallers;
  const bool rejected = status >= 400 && status < 500 && status != 429;
  return cause == std::end(causes) || (cause->stage == "upstream" && rejected) ? rejectedCalls : *cause;
}

// Returns the largest group of items that have the same values for the keys.
Items largestGroup(const Items& items, std::initializer_list<std::string_view> keys) {
  Items largest;
  for (Items rest = items; rest.size() > largest.size();) {
    const JsonView model = rest.front();
    const auto agrees = [&](JsonView item) {
      return std::ranges::all_of(keys,
                                 [&](std::string_view key) { return item[key].dump() == model[key].dump(); });
    };
    if (Items group = itemsWhere(rest, agrees); group.size() > largest.size()) largest = std::move(group);
    std::erase_if(rest, agrees);
  }
  return largest;
}

// Returns the bucket from which errors, taken as a whole, have run at more than half of `rate`.
std::size_t onsetOf(const Items& points, double rate) {
  std::size_t onset = points.size() - 1;
  double excess = 0;
  double greatest = 0;
  for (std::size_t at = points.size(); at-- > 0;) {
    excess += points[at]["errors"].number() - points[at]["requests"].number() * rate / 2;
    if (excess <= greatest) continue;
    greatest = excess;
    onset = at;
  }
  return onset;
}

// The times between which the errors began.
struct Onset {
  // The best estimate of the start, as a timestamp.
  JsonView at;
  Instant earliest;
  Instant latest;
  // Whether the errors may have begun before the range that was read.
  bool isOlder = false;
};

std::optional<Onset> findOnset(JsonView recent, JsonView month) {
  const double rate =
      recent["totals"]["errors"].number() / std::max(recent["totals"]["requests"].number(), 1.0);
  Items points = itemsOf(recent["series"]);
  if (points.size() < 2 || rate == 0) return std::nullopt;
  // Errors that fill the recent range are looked for further back, in coarser buckets.
  if (onsetOf(points, rate) <= 1 && month["series"].size() > 1) points = itemsOf(month["series"]);
  const std::size_t first = onsetOf(points, rate);
  const auto bucket = timeOf(points[1]) - timeOf(points[0]);
  const Instant began = timeOf(points[first]);
  return Onset{points[first]["at"], began - bucket, began + bucket, first == 0};
}

// Narrows the onset from a coarse bucket to the first failed call, if `failures` reach back that far.
void narrowOnset(Onset& onset, const Items& failures, JsonView lastSuccess) {
  const Instant began = onset.earliest + (onset.latest - onset.earliest) / 2;
  const Items since = itemsWhere(failures, [&](JsonView failure) { return timeOf(failure) >= began; });
  if (since.empty() || timeOf(since.back()) > onset.latest) return;
  onset.at = since.back()["at"];
  onset.latest = timeOf(since.back());
  // Whatever was changed before the last call that worked did not break it.
  if (lastSuccess.exists() && timeOf(lastSuccess) <= onset.latest) onset.earliest = timeOf(lastSuccess);
}

// Says when the errors began, and what changed on the server at about that time. `alike` are failures, newest
// first.
Step<Text> describeOnset(Task& task, JsonView server, JsonView traffic, const Items& alike, Items events) {
  const Json month = Json::object({{"range", "30d"}});
  const Json serverMonth = idArgument(serverKind, server).add("range", "30d");
  const Json lastSuccess = idArgument(serverKind, server)
                               .add("status", "success")
                               .add("tool", largestGroup(alike, {"tool"}).front()["tool"])
                               .add("limit", 1);
  task.turn.prefetch("GetDashboardAnalytics", month);
  task.turn.prefetch("ListMcpServerRequestLogs", lastSuccess);
  std::optional<Onset> onset = findOnset(traffic, TRY(task.turn.read("GetMcpServerAnalytics", serverMonth)));
  const Items changes = itemsOf(TRY(task.turn.read("GetDashboardAnalytics", month))["changes"]);
  const JsonView worked = TRY(task.turn.read("ListMcpServerRequestLogs", lastSuccess))["items"].at(0);
  if (!onset) return Text();
  if (onset->isOlder)
    return fill("The errors go back as far as I looked, which is {}.", {ago(onset->at, task.now)});
  narrowOnset(*onset, alike, worked);

  std::ranges::copy(itemsWith(changes, "targetId", server["id"]), std::back_inserter(events));
  const Items near = itemsWhere(newestFirst(events), [&](JsonView event) {
    return timeOf(event) >= onset->earliest && timeOf(event) <= onset->latest;
  });
  Text text = fill("The errors began {}.", {ago(onset->at, task.now)});
  if (near.empty()) return text += "No deployment or change to this server lines up with that.";
  return text += fill("That is close to a change by {}, {}: {} Look at that change first.",
                      {near.front()["actor"], ago(near.front()["at"], task.now),
                       sentence(near.front()["summary"].string())});
}

// Whether failures of one kind are the upstream's, recent, and too many to be chance.
bool showsOutage(const Items& alike, JsonView totals, Instant now) {
  constexpr std::size_t fewest = 3;
  constexpr double minShare = 0.05;
  if (alike.size() < fewest || timeOf(alike[fewest - 1]) < now - std::chrono::hours(1)) return false;
  const Cause& cause = causeOf(alike.front());
  return &cause != &rejectedCalls && cause.stage != "request" &&
         static_cast<double>(alike.size()) >= minShare * totals["requests"].number();
}

Text describeFailures(const Items& alike, JsonView traffic) {
  const JsonView sample = alike.front();
  const Items ofOneTool = largestGroup(alike, {"tool"});
  const Text status = sample["statusCode"].exists() ? fill(" (HTTP {})", {sample["statusCode"]}) : Text();
  const bool oneStandsOut = ofOneTool.size() * 3 >= alike.size() * 2;
  const JsonView totals = traffic["totals"];
  return fill(
      "{} of {} failed in {} ({}), because {}{}, {} {}.",
      {totals["errors"], several(totals["requests"].integer(), "call"),
       during(enumFrom<TimeRange>(traffic["range"].string()).value_or(TimeRange::day)),
       percent(totals["errors"].number(), totals["requests"].number()), causeOf(sample).meaning, status,
       ofOneTool.size() == alike.size() ? "all on"
       : oneStandsOut                   ? "mostly on"
                                        : "on several tools, above all",
       code(ofOneTool.front()["tool"].string())});
}

Text describeSlowest(JsonView traffic) {
  const Items tools = rankedBy(itemsOf(traffic["byTool"]), "p95Ms");
  if (tools.empty()) return {};
  return fill("The slowest tool is {}, with a p95 of {}.",
              {code(tools.front()["name"].string()), duration(tools.front()["p95Ms"])});
}

}  // namespace

Step<> diagnoseServer(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const Json id = idArgument(serverKind, server);
  const Json recent = analyticsArguments(task, server);
  const Json failed = Json(recent).add("status", "error").add("limit", sampleFailures);

  task.turn.prefetch("GetMcpServerAnalytics", recent);
  task.turn.prefetch("ListMcpServerDeploymentOperations", id);
  const Items failures = TRY(task.turn.list("ListMcpServerRequestLogs", failed));
  const JsonView traffic = TRY(readTraffic(task, server));
  const Items deployments = TRY(task.turn.list("ListMcpServerDeploymentOperations", id));
  const JsonView totals = traffic["totals"];

  Insight insight{.title = fill("Diagnosis of {}", {server["name"]}), .tone = toneOf(server)};
  insight.metrics = {{"Error rate", percent(totals["errors"].number(), totals["requests"].number())},
                     {"p95 latency", duration(totals["p95Ms"])},
                     {fill("Requests, {}", {traffic["range"]}), totals["requests"]}};
  insight.links = {{"Failed requests", routeOf(serverKind, server, "activity?status=error")},
                   {"Configuration", routeOf(serverKind, server, "config")}};
  Text advice = fill("{} needs no attention.", {linkTo(serverKind, server)});
  const Items alike = largestGroup(failures, {"stage", "statusCode"});
  // A server's status lags a little behind its log.
  const bool isDegraded = server["status"].string() == "degraded" || showsOutage(alike, totals, task.now);
  const bool isHealthy = toneOf(server) == Tone::ok && !isDegraded;
  if (isDegraded && insight.tone == Tone::ok) insight.tone = Tone::warning;
  if (isHealthy) insight.summary = fill("{} is healthy.", {server["name"]});
  if (task.has(Sense::latency)) insight.summary += describeSlowest(traffic);

  if (!deployments.empty() && deployments.front()["status"].string() == "failed") {
    const JsonView latest = deployments.front();
    insight.summary +=
        fill("The latest deployment of {} failed {}: {}",
             {server["name"], ago(latest["at"], task.now), sentence(latest["summary"].string())});
    insight.findings.emplace_back(
        "The revision before it still serves, so clients keep the tools that they had.");
    advice = fill("Fix the source of {}, or give me a new URL for it, and then ask me to refresh it.",
                  {linkTo(serverKind, server)});
  }

  if (failures.empty()) {
    insight.summary += fill("No call failed in {}.", {during(task.range().value_or(TimeRange::day))});
  } else {
    insight.summary += describeFailures(alike, traffic);
    if (!isHealthy) insight.summary += TRY(describeOnset(task, server, traffic, alike, deployments));
    insight.findings.push_back(fill(
        "The latest was {}: {}",
        {ago(alike.front()["at"], task.now), failureDetail(alike.front()["error"].string("no message"))}));
    if (isDegraded) {
      advice = fill("On {}, start with {}. {}",
                    {linkTo(serverKind, server), code(largestGroup(alike, {"tool"}).front()["tool"].string()),
                     causeOf(alike.front()).remedy});
    }
  }
  if (!task.has(Sense::latency) && !traffic["byTool"].items().empty()) {
    insight.findings.push_back(describeSlowest(traffic));
  }

  showInsight(task.turn, insight);
  task.turn.say(advice);
  return {};
}

Step<> runDiagnostics(Task& task) {
  const JsonView server = TRY(task.one(serverKind));
  const Json id = idArgument(serverKind, server);
  task.turn.prefetch("SmokeTestMcpServerToolsList", id);
  const JsonView hosting = TRY(task.turn.read("RunMcpServerHostingChecks", id));
  const JsonView smoke = TRY(task.turn.read("SmokeTestMcpServerToolsList", id));
  const Items checks = itemsOf(hosting["checks"]);
  const Items failed = itemsWith(checks, "status", "failed");
  const bool passed = failed.empty() && smoke["passed"].boolean();

  Insight insight{.title = fill("Diagnostics for {}", {server["name"]}),
                  .tone = passed ? Tone::ok : Tone::critical};
  for (const JsonView check : failed) {
    insight.summary += fill("The {} check failed: {}", {check["name"], sentence(check["detail"].string())});
  }
  if (failed.empty()) insight.summary = "No hosting check failed.";
  insight.summary += smoke["passed"].boolean()
                         ? fill("tools/list gave {} in {}.",
                                {several(smoke["toolNames"].size(), "tool"), duration(smoke["durationMs"])})
                         : fill("tools/list failed: {}", {sentence(smoke["error"].string())});
  for (const JsonView check : checks) {
    insight.findings.push_back(
        fill("{}, {}: {}", {check["name"], check["status"], sentence(check["detail"].string())}));
  }
  if (passed && toneOf(server) != Tone::ok) insight.tone = Tone::warning;
  showInsight(task.turn, insight);

  const Text name = linkTo(serverKind, server);
  if (!passed) {
    return task.turn.stop(
        fill("{} did not pass. Ask “Why is it failing?” to see what that does to its calls.", {name}));
  }
  task.turn.say(toneOf(server) == Tone::ok ? fill("{} passed.", {name})
                                           : fill("{} can be reached, but is {}", {name, statusOf(server)}));
  return {};
}

}  // namespace mcpstack::planner
