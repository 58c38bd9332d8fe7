#include "native/cli/eval/report.h"

#include <format>

#include "native/cli/terminal.h"
#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

std::string describeDuration(std::int64_t milliseconds) {
  if (milliseconds < 1000) return std::format("{} ms", milliseconds);
  return std::format("{:.1f} s", static_cast<double>(milliseconds) / 1000);
}

}  // namespace

void Report::add(CaseReport report) {
  passed += report.passed ? 1 : 0;
  wrongWrites += report.wrongWrite ? 1 : 0;
  inputTokens += report.inputTokens;
  cachedInputTokens += report.cachedInputTokens;
  outputTokens += report.outputTokens;
  durationMs += report.durationMs;
  cases.push_back(std::move(report));
}

std::string Report::progress() const {
  const CaseReport& last = cases.back();
  const std::string_view verdict = last.passed ? "pass" : last.wrongWrite ? "WRONG WRITE" : "FAIL";
  std::string text = printable(std::format("[{}/{}] {} {}: {} ({})", cases.size(), total, verdict, last.id,
                                           shorten(last.say.back(), 70), describeDuration(last.durationMs)));
  if (last.reason) text += "\n    " + printable(*last.reason);
  return text;
}

std::string Report::summary() const {
  const std::string cached =
      inputTokens == 0 ? "" : std::format(" ({}% from the cache)", 100 * cachedInputTokens / inputTokens);
  return std::format("{} of {} passed, with {}. {} tokens in{} and {} out, in {}.", passed, total,
                     counted(wrongWrites, "wrong write"), inputTokens, cached, outputTokens,
                     describeDuration(durationMs));
}

}  // namespace mcpstack::cli::eval
