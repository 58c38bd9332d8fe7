#include "native/planner/operator/plans/plans.h"

namespace mcpstack::planner {
namespace {

// This many rows are enough to describe the newest requests. The table loads its own.
constexpr std::int64_t sampleRows = 50;
constexpr std::size_t maxBars = 10;

TimeRange trafficRange(const Task& task) {
  return task.range().value_or(TimeRange::day);
}

Text failureRate(JsonView totals) {
  if (totals["errors"].integer() == 0) {
    return fill("none of {} failed", {several(totals["requests"].integer(), "request")});
  }
  return fill("{} of {} failed ({})", {totals["errors"], several(totals["requests"].integer(), "request"),
                                       percent(totals["errors"].number(), totals["requests"].number())});
}

// Writes a sentence such as "The latest failure was getOrder, 3 minutes ago."
Text describeLatestFailure(const Items& rows, Instant now) {
  const Items failures = itemsWith(rows, "status", "error");
  if (failures.empty()) return {};
  const JsonView latest = failures.front();
  const Text status = latest["statusCode"].exists() ? fill(" with HTTP {}", {latest["statusCode"]}) : Text();
  return fill("The latest failure was {}{}, {}.",
              {code(latest["tool"].string()), status, ago(latest["at"], now)});
}

// Returns the filters that were asked for, or else those on screen if the resource is the one on screen.
Json logFilters(const Task& task, const Kind& kind, JsonView resource) {
  const bool isOnScreen = task.page[kind.idKey] == resource["id"] && !task.has(Sense::all);
  Json filters = idArgument(kind, resource);
  if (task.has(Sense::error | Sense::trouble) != task.has(Sense::success)) {
    filters.add("status", task.has(Sense::success) != task.has(Sense::except) ? "success" : "error");
  } else if (isOnScreen && task.page["status"].exists()) {
    filters.add("status", task.page["status"]);
  }

  const Items tools = task.toolsNamed();
  if (&kind == &serverKind && tools.size() == 1) {
    filters.add("tool", tools.front()["name"]);
  } else if (&kind == &serverKind && isOnScreen && task.page["tool"].exists()) {
    filters.add("tool", task.page["tool"]);
  }
  const std::optional<TimeRange> range = isOnScreen ? task.range() : task.request.range;
  if (range) filters.add("range", nameOf(*range));
  return filters;
}

std::string_view requestsWithStatus(std::string_view status) {
  if (status == "error") return "Failed requests";
  return status == "success" ? "Successful requests" : "Requests";
}

Text describeSample(JsonView page, JsonView filters, const Text& owner) {
  const Items rows = itemsOf(page["items"]);
  const std::string_view status = filters["status"].string();
  const std::string_view noun = status == "error"     ? "failed request"
                                : status == "success" ? "successful request"
                                                      : "request";
  Text scope = filters["tool"].exists() ? fill(" to {}", {code(filters["tool"].string())}) : Text();
  if (const auto range = enumFrom<TimeRange>(filters["range"].string())) {
    scope = fill("{} in {}", {scope, during(*range)});
  }

  if (rows.empty()) return fill("{} has had no {}s{}.", {owner, noun, scope});
  if (status.empty()) {
    const std::int64_t failures = std::ssize(itemsWith(rows, "status", "error"));
    return fill("Of the latest {}{} on {}, {} failed.",
                {several(rows.size(), noun), scope, owner, failures == 0 ? Text("none") : failures});
  }
  const Text amount = fill(page["nextCursor"].exists() ? "more than {}" : "{}", {several(rows.size(), noun)});
  return fill("{} has had {}{}.", {owner, amount, scope});
}

struct Measure {
  std::string_view title;
  std::string_view unit;
  std::vector<Plot> plots;
  // The member that ranks servers, tools and callers.
  std::string_view key;
};

std::vector<Measure> measuresOf(const Task& task) {
  std::vector<Measure> measures;
  if (task.has(Sense::latency)) {
    measures.push_back({"Latency", "ms", {{"p50", "p50Ms"}, {"p95", "p95Ms"}}, "p95Ms"});
    if (task.request.says({"p99"})) measures.back().plots.push_back({"p99", "p99Ms"});
  }
  if (task.has(Sense::error) || (task.has(Sense::trouble) && measures.empty())) {
    measures.push_back({"Errors", "errors", {{"Errors", "errors"}}, "errors"});
  }
  if (measures.empty()) {
    measures.push_back(
        {"Requests", "requests", {{"Requests", "requests"}, {"Errors", "errors"}}, "requests"});
  }
  return measures;
}

Text describeMeasure(const Measure& measure, JsonView totals) {
  if (measure.key == "errors") return failureRate(totals);
  if (measure.key == "requests") {
    return fill(
        "there {} {}, of which {} failed",
        {totals["requests"].integer() == 1 ? "was" : "were", several(totals["requests"].integer(), "request"),
         percent(totals["errors"].number(), totals["requests"].number())});
  }
  return fill("p95 latency was {}, with a median of {} and a p99 of {}, over {}",
              {duration(totals["p95Ms"]), duration(totals["p50Ms"]), duration(totals["p99Ms"]),
               several(totals["requests"].integer(), "request")});
}

Text amountOf(const Measure& measure, JsonView share) {
  if (measure.key == "p95Ms") return fill("a p95 of {}", {duration(share["p95Ms"])});
  return several(share[measure.key].integer(), measure.key == "errors" ? "error" : "request");
}

}  // namespace

Json analyticsArguments(const Task& task, JsonView server) {
  return idArgument(serverKind, server).add("range", nameOf(trafficRange(task)));
}

Step<JsonView> readTraffic(Task& task, JsonView server) {
  return task.turn.read("GetMcpServerAnalytics", analyticsArguments(task, server));
}

Step<> listRequests(Task& task) {
  const bool ofGateway = task.has(Sense::aboutGateway | Sense::gateway | Sense::gateways) &&
                         (task.has(Sense::gateway) || !task.has(Sense::namesServer));
  const Kind& kind = ofGateway ? gatewayKind : serverKind;
  const JsonView resource = TRY(ofGateway ? gatewayMeant(task) : task.one(serverKind));
  const Json filters = logFilters(task, kind, resource);

  // Analytics count a whole range exactly, where a page of rows cannot.
  const bool counts = !ofGateway && !filters["tool"].exists() && filters["status"].string() != "success" &&
                      (filters["range"].exists() || filters["status"].string() == "error");
  const TimeRange range = enumFrom<TimeRange>(filters["range"].string()).value_or(TimeRange::day);
  const Json counting = idArgument(kind, resource).add("range", nameOf(range));
  if (counts) task.turn.prefetch("GetMcpServerAnalytics", counting);
  const Json sample =
      Json(filters).add("limit", std::min(sampleRows, task.request.count.value_or(sampleRows)));
  const JsonView page =
      TRY(task.turn.read(ofGateway ? "ListGatewayLogs" : "ListMcpServerRequestLogs", sample));
  const Items rows = itemsOf(page["items"]);

  Text finding = describeSample(page, filters, linkTo(kind, resource));
  if (counts) {
    const JsonView totals = TRY(task.turn.read("GetMcpServerAnalytics", counting))["totals"];
    if (totals["requests"].integer() > 0) {
      finding = fill("On {} in {}, {}.", {linkTo(kind, resource), during(range), failureRate(totals)});
    }
  }
  task.turn.say(finding += describeLatestFailure(rows, task.now));
  if (rows.empty()) return {};

  const Text title = fill("{} {} {}", {requestsWithStatus(filters["status"].string()),
                                       ofGateway ? "through" : "to", resource["name"]});
  showPages(task.turn, title, ofGateway ? "gatewayLogs" : "serverRequestLogs", filters, task.request.count);
  return {};
}

Step<> listAllErrors(Task& task) {
  const JsonView traffic = TRY(readAnalytics(task, trafficRange(task)));
  const Items failing = rankedBy(
      itemsWhere(itemsOf(traffic["byServer"]), [](JsonView share) { return share["errors"].integer() > 0; }),
      "errors");
  task.turn.say("Across your servers in {}, {}.",
                {during(trafficRange(task)), failureRate(traffic["totals"])});
  Texts lines;
  for (const JsonView share : failing | std::views::take(maxBars)) {
    lines.push_back(fill(
        "{}: {}",
        {linkTo(share["name"], routeOf(serverKind, share, "activity?status=error")), failureRate(share)}));
  }
  task.turn.say(bullets(lines));
  return {};
}

Step<> chartTraffic(Task& task) {
  const bool ofServer = task.has(Sense::aboutServer);
  const JsonView server = ofServer ? TRY(task.one(serverKind)) : JsonView();
  const JsonView traffic =
      TRY(ofServer ? readTraffic(task, server) : readAnalytics(task, trafficRange(task)));
  const Text subject = ofServer ? linkTo(serverKind, server) : Text("your servers");
  const Text period = during(trafficRange(task));
  if (traffic["totals"]["requests"].integer() == 0) {
    return task.turn.stop(
        fill("There were no requests to {} in {}, so there is nothing to chart.", {subject, period}));
  }

  const Items points = itemsOf(traffic["series"]);
  for (const Measure& measure : measuresOf(task)) {
    showChart(task.turn, {fill("{} of {}, {}", {measure.title, subject, period}), measure.unit, points, "at",
                          measure.plots});
    Text finding = fill("On {} in {}, {}.", {subject, period, describeMeasure(measure, traffic["totals"])});
    const Items peaks = rankedBy(points, measure.key);
    if (!peaks.empty() && peaks.front()[measure.key].number() > 0) {
      finding += fill("The peak was {}, {}.",
                      {amountOf(measure, peaks.front()), ago(peaks.front()["at"], task.now)});
    }
    for (const JsonView tool : task.toolsNamed()) {
      for (const JsonView share : itemsWith(itemsOf(traffic["byTool"]), "name", tool["name"])) {
        finding += fill("For {} alone, {}.", {code(share["name"].string()), describeMeasure(measure, share)});
      }
    }
    task.turn.say(finding);
  }
  return {};
}

// Compares servers, or the tools or callers of one.
Step<> rankTraffic(Task& task) {
  const bool withinServer = task.has(toolWords) ||
                            (task.has(Sense::aboutServer) && !task.has(Sense::namesServers | Sense::servers));
  const std::string_view noun = !withinServer ? "server" : task.has(Sense::user) ? "caller" : "tool";
  Items shares;
  Text scope = during(trafficRange(task));
  if (withinServer) {
    const JsonView server = TRY(task.one(serverKind));
    const JsonView traffic = TRY(readTraffic(task, server));
    shares = itemsOf(traffic[noun == "tool" ? "byTool" : "byCaller"]);
    scope = fill("{} on {}", {scope, linkTo(serverKind, server)});
  } else {
    const Items servers = TRY(task.has(Sense::namesServers) ? task.each(serverKind) : task.all(serverKind));
    const JsonView traffic = TRY(readAnalytics(task, trafficRange(task)));
    shares = itemsWhere(itemsOf(traffic["byServer"]), [&](JsonView share) {
      const Items same = itemsWith(servers, "id", share["id"]);
      return !same.empty() && (task.has(Sense::namesServers) || !isBuiltIn(same.front()));
    });
  }
  if (shares.empty()) return task.turn.stop(fill("There were no requests in {}.", {scope}));

  const Measure measure = measuresOf(task).front();
  shares = rankedBy(shares, measure.key);
  if (task.has(Sense::least)) std::ranges::reverse(shares);
  shares.resize(std::min(shares.size(), static_cast<std::size_t>(task.request.count.value_or(maxBars))));
  showChart(task.turn, {fill("{} by {} in {}", {measure.title, noun, scope}), measure.unit, shares, "name",
                        measure.plots});

  const JsonView leader = shares.front();
  const Text name = withinServer ? code(leader["name"].string()) : linkTo(serverKind, leader);
  const bool isLeast = task.has(Sense::least);
  const Text extreme = measure.key == "p95Ms" ? Text(isLeast ? "lowest latency" : "highest latency")
                                              : fill("{} {}", {isLeast ? "fewest" : "most", measure.unit});
  Text finding = fill("{} had the {} in {}, with {}.", {name, extreme, scope, amountOf(measure, leader)});
  if (shares.size() > 1 && shares[1][measure.key].number() > 0) {
    finding += fill("Next is {}, with {}.", {shares[1]["name"], amountOf(measure, shares[1])});
  }
  if (rankedBy(shares, measure.key).front()[measure.key].number() == 0) {
    finding = fill("No {} had any {} in {}.", {noun, measure.unit, scope});
  }
  task.turn.say(finding);
  return {};
}

}  // namespace mcpstack::planner
