#include <format>
#include <iostream>
#include <set>

#include "native/base/clock.h"
#include "native/cli/command.h"
#include "native/cli/eval/judge.h"
#include "native/cli/eval/page_file.h"
#include "native/cli/eval/report.h"
#include "native/cli/eval/users.h"
#include "native/cli/rest_client.h"

namespace mcpstack::cli {
namespace eval {
namespace {

constexpr int tooFewPassedStatus = 12;
constexpr int wrongWriteStatus = 13;
// The server counts requests by the minute.
constexpr std::chrono::minutes rateLimitPause{1};

// The contents of the files that the eval command names.
struct Suite {
  std::vector<Case> cases;
  // This is null without --page.
  Json pageFile;
};

Result<Suite> readSuite(const Options& options) {
  Suite suite;
  if (options.pageFile) {
    Result<Json> page = readPageFile(TRY(readTextFile(*options.pageFile)));
    if (!page) return invalid(*options.pageFile + ": " + page.error().message);
    suite.pageFile = *std::move(page);
  }
  auto cases = readCases(TRY(readTextFile(options.file)), options.specUrl);
  if (!cases) return invalid(options.file + ": " + cases.error().message);
  suite.cases = *std::move(cases);

  for (const Case& script : suite.cases) {
    const Result<> fits = checkAgainstPage(script, suite.pageFile);
    if (!fits) return invalid(std::format("{}: {}: {}", options.file, script.id, fits.error().message));
  }
  return suite;
}

template <class Work>
auto retryingAfterRateLimit(const Work& work) {
  if (auto outcome = work(); outcome || outcome.error().code != Code::rate_limited) return outcome;
  std::cerr << "The server's rate limit was reached. Waiting a minute.\n";
  std::this_thread::sleep_for(rateLimitPause);
  return work();
}

std::unexpected<Error> failureIn(const Case& script, const Options& options, const Error& error) {
  const std::string user = script.user.value_or(options.user);
  return fail(error.code,
              std::format("{}{}: {}", script.id, user.empty() ? "" : ", as " + user, error.message));
}

// Returns a client for each case. Every user is authenticated first, so that a wrong password or token does
// not end a long run halfway.
Result<std::vector<AgentClient>> authenticateUsers(net::HttpClient& http, Users& users,
                                                   const Options& options, const std::vector<Case>& cases) {
  std::vector<AgentClient> clients;
  std::set<std::pair<const Identity*, std::string>> admitted;
  for (const Case& script : cases) {
    const std::string agentId = script.agent.value_or(options.agent);
    const Result<Identity*> user = users.identify(script.user.value_or(options.user), agentId);
    if (!user) return failureIn(script, options, user.error());

    AgentClient& client = clients.emplace_back(http, **user, agentId);
    if (!admitted.emplace(*user, agentId).second) continue;
    const Result<> access = retryingAfterRateLimit([&] { return client.checkAccess(); });
    if (!access) return failureIn(script, options, access.error());
  }
  return clients;
}

Result<std::string> fetchDocsPage(net::HttpClient& http, const std::string& url) {
  net::Request request;
  request.url = TRY(net::Url::parse(url));
  const auto response = http.send(request);
  if (!response || !response->ok()) return invalid("It cites " + url + ", which does not load.");
  return response->body;
}

Result<CaseReport> runCase(net::HttpClient& http, AgentClient& agent, std::string_view model,
                           const Case& script, JsonView pageFile) {
  const Stopwatch stopwatch;
  const std::unique_ptr<Page> page = openPage(script, agent.agentId(), pageFile);
  const Playthrough playthrough = TRY(play(agent, *page, model, script.say));
  const Turn& turn = playthrough.lastTurn;
  CaseReport report{.id = script.id,
                    .say = script.say,
                    .wrongWrite = hasWrongWrite(script, turn),
                    .model = playthrough.model,
                    .shown = shorten(whatUserSees(turn), 2000),
                    .inputTokens = playthrough.inputTokens,
                    .cachedInputTokens = playthrough.cachedInputTokens,
                    .outputTokens = playthrough.outputTokens,
                    .durationMs = static_cast<std::int64_t>(stopwatch.elapsedMs())};
  std::ranges::transform(turn.calls, std::back_inserter(report.calls), &ToolCall::name);

  const Result<> verdict = judge(
      script, turn, [&](const std::string& path) { return fetchDocsPage(http, agent.serverUrl() + path); });
  report.passed = verdict.has_value();
  if (!verdict) report.reason = verdict.error().message;
  return report;
}

Result<> runCases(const Command& command, const Suite& suite, Report& report) {
  const Options& options = command.eval;
  Users users(TRY(chooseServer(command.url)), options);
  net::HttpClient http(net::AddressPolicy::unrestricted());
  std::vector<AgentClient> clients = TRY(authenticateUsers(http, users, options, suite.cases));

  for (const auto& [script, client] : std::views::zip(suite.cases, clients)) {
    Result<CaseReport> outcome =
        retryingAfterRateLimit([&] { return runCase(http, client, options.model, script, suite.pageFile); });
    if (!outcome) return failureIn(script, options, outcome.error());
    report.add(*std::move(outcome));
    std::cerr << report.progress() + "\n";
  }
  return {};
}

}  // namespace
}  // namespace eval

Result<int> evaluate(const Command& command) {
  const eval::Options& options = command.eval;
  const eval::Suite suite = TRY(eval::readSuite(options));

  eval::Report report{.total = std::ssize(suite.cases)};
  const Result<> ran = eval::runCases(command, suite, report);
  if (!report.cases.empty()) std::cout << (command.json ? toJson(report).dump() : report.summary()) << '\n';
  TRY(ran);

  if (report.wrongWrites > 0) return eval::wrongWriteStatus;
  const double share = static_cast<double>(report.passed) / static_cast<double>(report.total);
  return share >= options.passShare ? 0 : eval::tooFewPassedStatus;
}

}  // namespace mcpstack::cli
