#include <iostream>
#include <map>

#include "native/base/clock.h"
#include "native/base/environment.h"
#include "native/cli/command.h"
#include "native/cli/eval/judge.h"
#include "native/cli/eval/report.h"
#include "native/cli/rest_client.h"
#include "native/cli/terminal.h"
#include "native/store/agents.h"

namespace mcpstack::cli {
namespace eval {
namespace {

constexpr int tooFewPassedStatus = 12;
constexpr int wrongWriteStatus = 13;
// A limit on requests is counted by the minute.
constexpr std::chrono::minutes rateLimitPause{1};

// The users whom cases are played as. Their sessions end with it.
class Cast {
 public:
  explicit Cast(Login own) : own_(std::move(own)) {}
  Cast(const Cast&) = delete;
  Cast& operator=(const Cast&) = delete;

  ~Cast() {
    for (const auto& [email, login] : sessions_) {
      std::ignore = RestClient(login).call("signOut", Json::object());
    }
  }

  // With no email, whoever runs the command.
  Result<Login> loginOf(const std::string& email) {
    if (email.empty()) return own_;
    if (const auto known = sessions_.find(email); known != sessions_.end()) return known->second;

    std::string password = TRY(secretValue("MCPSTACK_EVAL_PASSWORD"));
    if (password.empty()) {
      if (!inputIsTerminal()) return invalid("To sign in as " + email + ", set MCPSTACK_EVAL_PASSWORD.");
      password = TRY(askSecret("password of " + printable(email)));
    }
    const auto session =
        RestClient({own_.url}).call("signIn", Json::object({{"email", email}, {"password", password}}));
    if (!session)
      return fail(session.error().code, "Cannot sign in as " + email + ". " + session.error().message);
    return sessions_[email] = {own_.url, (*session)["token"].copyString()};
  }

 private:
  Login own_;
  std::map<std::string, Login> sessions_;
};

Result<std::string> fetchDocsPage(net::HttpClient& http, const std::string& url) {
  net::Request request;
  request.url = TRY(net::Url::parse(url));
  const auto response = http.send(request);
  if (!response || !response->ok()) return invalid("It cites " + url + ", which does not load.");
  return response->body;
}

Result<CaseReport> runCase(net::HttpClient& http, const Login& login, const Options& options,
                           const Case& script) {
  const Stopwatch stopwatch;
  const Played played = TRY(play(http, login, script.agent.value_or(options.agent), options.model, script));
  const Turn& turn = played.lastTurn;
  CaseReport report{.id = script.id,
                    .say = script.say,
                    .wrongWrite = hasWrongWrite(script, turn),
                    .model = played.model,
                    .shown = shorten(whatUserSees(turn), 2000),
                    .inputTokens = played.inputTokens,
                    .outputTokens = played.outputTokens,
                    .durationMs = static_cast<std::int64_t>(stopwatch.elapsedMs())};
  std::ranges::transform(turn.calls, std::back_inserter(report.calls), &ToolCall::name);

  const Result<> verdict =
      judge(script, turn, [&](const std::string& path) { return fetchDocsPage(http, login.url + path); });
  report.passed = verdict.has_value();
  if (!verdict) report.reason = verdict.error().message;
  return report;
}

Result<> runCases(const Command& command, const std::vector<Case>& cases, Report& report) {
  // Everyone signs in first, so that a wrong password does not end a long run halfway.
  const Options& options = command.eval;
  Cast cast(TRY(chooseServer(command.url)));
  std::vector<Login> logins;
  for (const Case& script : cases) {
    const bool isPublic = script.agent.value_or(options.agent) == store::supportAgentId;
    logins.push_back(TRY(cast.loginOf(isPublic ? "" : script.user.value_or(options.user))));
  }

  net::HttpClient http(net::AddressPolicy::unrestricted());
  for (std::size_t index = 0; index < cases.size(); ++index) {
    Result<CaseReport> outcome = runCase(http, logins[index], options, cases[index]);
    if (!outcome && outcome.error().code == Code::rate_limited) {
      std::cerr << "The server's rate limit was reached. Waiting a minute.\n";
      std::this_thread::sleep_for(rateLimitPause);
      outcome = runCase(http, logins[index], options, cases[index]);
    }
    if (!outcome) return fail(outcome.error().code, cases[index].id + ": " + outcome.error().message);
    report.add(*std::move(outcome));
    std::cerr << report.progress() + "\n";
  }
  return {};
}

}  // namespace
}  // namespace eval

Result<int> evaluate(const Command& command) {
  const eval::Options& options = command.eval;
  const auto cases = eval::readCases(TRY(readTextFile(options.file)), options.specUrl);
  if (!cases) return invalid(options.file + ": " + cases.error().message);

  eval::Report report{.total = std::ssize(*cases)};
  const Result<> ran = eval::runCases(command, *cases, report);
  if (!report.cases.empty()) std::cout << (command.json ? toJson(report).dump() : report.summary()) << '\n';
  TRY(ran);

  if (report.wrongWrites > 0) return eval::wrongWriteStatus;
  const double share = static_cast<double>(report.passed) / static_cast<double>(report.total);
  return share >= options.passShare ? 0 : eval::tooFewPassedStatus;
}

}  // namespace mcpstack::cli
