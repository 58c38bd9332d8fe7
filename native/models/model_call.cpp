#include "native/models/model_call.h"

#include <condition_variable>
#include <format>
#include <random>

#include "native/base/log.h"

namespace mcpstack::models {
namespace {

using std::chrono::milliseconds;

constexpr int maxTries = 3;
constexpr milliseconds firstBackoff{500};
// A user is waiting, so a provider that asks for a longer pause is reported as a failure.
constexpr std::chrono::seconds longestWait{20};

// The delay has random jitter, so that runs that failed together do not retry together.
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

// Models that take only text say so in many ways, down to "content must be a string".
bool refusesFiles(const ProviderFailure& failure) {
  return mentionsAny(failure.providerError, {"image", "audio", "pdf", "document", "media", "modal", "vision",
                                             "`file`", "'file'", "file_", "content must", "content type"});
}

// Whether the last step only rendered a table, a chart or a card, which is an answer even without text.
bool followsRendering(const std::vector<const Message*>& messages) {
  for (const Message* message : messages | std::views::reverse) {
    if (message->failed) return false;
    if (message->role == Speaker::tool) continue;
    return !message->calls.empty() && std::ranges::all_of(message->calls, [](const ToolCall& call) {
      return call.name.starts_with("render");
    });
  }
  return false;
}

}  // namespace

Error unreadableFileError(const Attachment& file) {
  return {Code::invalid_argument,
          std::format("This assistant cannot read {}. Send your message again without it.", file.describe())};
}

bool looksTruncated(std::size_t requestBytes, std::int64_t inputTokens) {
  constexpr std::int64_t smallestContext = 2000;
  constexpr std::int64_t maxBytesPerToken = 7;
  return inputTokens >= smallestContext && std::cmp_greater(requestBytes, inputTokens * maxBytesPerToken);
}

Result<Reply> ModelCall::run(const Listener& listener) {
  for (const Attachment& file : newFiles()) {
    if (!file.isText() && !provider_.supportsFile(file)) return std::unexpected(unreadableFileError(file));
  }
  bool hasWords = false;
  const OnText show = [&](std::string_view text) {
    hasShownText_ = true;
    hasWords = hasWords || !trim(text).empty();
    listener.onText(text);
  };

  int tries = 0;
  while (true) {
    Completed completed = tryOnce({show, listener.onThinking});
    if (completed) {
      if (!hasWords && completed->calls.empty() && !followsRendering(prompt_.messages)) {
        return fail(Code::upstream_failed, "The model gave an empty answer.");
      }
      return builder_.interpret(*std::move(completed));
    }

    const ProviderFailure& failure = completed.error();
    if (hasShownText_) return std::unexpected(failure.error);
    if (amendRequest(failure)) continue;
    ++tries;
    const milliseconds delay = failure.retryAfter.value_or(backoffAfter(tries));
    const bool isTransient = failure.remedy == ProviderFailure::Remedy::retry && !refusedFile(failure);
    if (!isTransient || tries == maxTries || delay > longestWait) return std::unexpected(reportOf(failure));
    TRY(pause(delay, prompt_.stop));
  }
}

std::span<const Attachment> ModelCall::newFiles() const {
  const Message& last = *prompt_.messages.back();
  return last.role == Speaker::user ? last.attachments : std::span<const Attachment>();
}

const Attachment* ModelCall::refusedFile(const ProviderFailure& failure) const {
  const std::span<const Attachment> files = newFiles();
  const auto file = std::ranges::find_if_not(files, &Attachment::isText);
  return file != files.end() && refusesFiles(failure) ? &*file : nullptr;
}

bool ModelCall::amendRequest(const ProviderFailure& failure) {
  if (failure.remedy == ProviderFailure::Remedy::sendLess) return builder_.shrink();
  return (refusesReasoning(failure) && builder_.forgetReasoning()) ||
         (refusesFiles(failure) && builder_.forgetFiles());
}

Error ModelCall::reportOf(const ProviderFailure& failure) const {
  Error error = failure.error;
  if (const Attachment* file = refusedFile(failure)) {
    // A visitor is told nothing about the installation.
    error = unreadableFileError(*file);
    if (!spender_.isVisitor) error.message += " " + failure.error.message;
  } else if (failure.retryAfter > longestWait) {
    const auto seconds = std::chrono::ceil<std::chrono::seconds>(*failure.retryAfter);
    error.message += std::format(" It asks for a pause of {}.", counted(seconds.count(), "second"));
  }
  return error;
}

Completed ModelCall::tryOnce(const Listener& listener) {
  std::optional<ChatRequest> firstRequest = builder_.request();
  const std::size_t requestBytes = firstRequest->estimatedBytes();
  const Result<Reservation> reservation =
      budgets_.reserve(spender_, provider_.settings(), requestBytes, prompt_.stop);
  if (!reservation) return std::unexpected(ProviderFailure{reservation.error()});

  const auto makeRequest = [&] {
    ChatRequest request = firstRequest ? *std::exchange(firstRequest, std::nullopt) : builder_.request();
    request.maxOutputTokens = reservation->outputTokens;
    return request;
  };
  Provider::Outcome outcome = provider_.send(makeRequest, prompt_.stop, listener);
  count(*reservation, outcome.tokens);
  if (looksTruncated(requestBytes, outcome.tokens.input)) {
    log::warning(
        std::format("{} read only {} tokens of {} bytes. Raise its context size, or set contextTokens.",
                    provider_.settings().name(), outcome.tokens.input, requestBytes));
  }
  return std::move(outcome.completed);
}

void ModelCall::count(const Reservation& reservation, const Tokens& tokens) {
  const std::optional<std::int64_t> cost = budgets_.settle(reservation, provider_.settings(), tokens);
  if (!usage_) usage_ = Usage{};
  usage_->inputTokens += tokens.input;
  usage_->outputTokens += tokens.output;
  usage_->cachedTokens += tokens.cacheRead;
  if (cost) usage_->costMicros = usage_->costMicros.value_or(0) + *cost;
}

}  // namespace mcpstack::models
