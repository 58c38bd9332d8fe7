#include "native/models/consultation.h"

#include <condition_variable>
#include <format>
#include <random>

#include "native/base/log.h"

namespace mcpstack::models {
namespace {

using std::chrono::milliseconds;

constexpr int maxTries = 3;
constexpr milliseconds firstBackoff{500};
// Somebody is waiting, so a provider that asks for more patience is reported instead.
constexpr std::chrono::seconds longestWait{20};

// Shortened at random, so that runs that failed together do not come back together.
milliseconds backoffAfter(int tries) {
  const milliseconds full = firstBackoff * (1 << (tries - 1));
  return full - milliseconds(std::random_device()() % (full.count() / 4));
}

Result<> pause(milliseconds duration, const std::stop_token& stop) {
  std::mutex mutex;
  std::unique_lock lock(mutex);
  std::condition_variable_any().wait_for(lock, stop, duration, [] { return false; });
  if (stop.stop_requested()) return fail(Code::cancelled, "The answer was stopped.");
  return {};
}

}  // namespace

bool looksTruncated(std::size_t requestBytes, std::int64_t inputTokens) {
  constexpr std::int64_t smallestContext = 2000;
  constexpr std::int64_t mostBytesPerToken = 7;
  return inputTokens >= smallestContext && std::cmp_greater(requestBytes, inputTokens * mostBytesPerToken);
}

Result<Reply> Consultation::run(const OnText& onText) {
  const OnText show = [&](std::string_view text) {
    hasShownText_ = true;
    onText(text);
  };
  for (int tries = 1;; ++tries) {
    Completed completed = tryOnce(show);
    if (completed) return briefing_.interpret(*std::move(completed));

    using enum ProviderFailure::Remedy;
    const ProviderFailure& failure = completed.error();
    const milliseconds delay = failure.retryAfter.value_or(backoffAfter(tries));
    const bool mayTryAgain = tries < maxTries && !hasShownText_;
    if (mayTryAgain && failure.remedy == retry && delay <= longestWait) {
      TRY(pause(delay, prompt_.stop));
    } else if (!mayTryAgain || failure.remedy != sendLess || !briefing_.shrink()) {
      return std::unexpected(failure.error);
    }
  }
}

Completed Consultation::tryOnce(const OnText& onText) {
  const std::int64_t outputTokens = provider_.settings().maxOutputTokens;
  std::string body = provider_.bodyFor(briefing_.request(outputTokens));
  const std::size_t requestBytes = body.size();
  const Result<Reservation> reservation = budgets_.reserve(spender_, provider_.settings(), requestBytes);
  if (!reservation) return std::unexpected(ProviderFailure{reservation.error()});
  if (reservation->outputTokens != outputTokens) {
    body = provider_.bodyFor(briefing_.request(reservation->outputTokens));
  }

  Provider::Outcome outcome = provider_.send(std::move(body), prompt_.stop, onText);
  count(*reservation, outcome.tokens);
  if (looksTruncated(requestBytes, outcome.tokens.input)) {
    log::warning(
        std::format("{} read only {} tokens of {} bytes. Raise its context size, or set contextTokens.",
                    provider_.settings().name(), outcome.tokens.input, requestBytes));
  }
  return std::move(outcome.completed);
}

void Consultation::count(const Reservation& reservation, const Tokens& tokens) {
  const std::optional<std::int64_t> cost = budgets_.settle(reservation, provider_.settings(), tokens);
  if (!usage_) usage_ = Usage{};
  usage_->inputTokens += tokens.input;
  usage_->outputTokens += tokens.output;
  if (cost) usage_->costMicros = usage_->costMicros.value_or(0) + *cost;
}

}  // namespace mcpstack::models
