#include "native/models/provider.h"

#include "native/base/clock.h"
#include "native/models/vendors.h"

namespace mcpstack::models {
namespace {

// Each token comes wrapped in a few hundred bytes of JSON.
constexpr std::size_t maxStreamBytes = std::size_t{64} << 20;
// Every model that calls tools allows this many output tokens.
constexpr std::int64_t safeOutputTokens = 4000;

bool cameBeforeSending(const Failure& failure) {
  return failure.stage == Stage::dns || failure.stage == Stage::connect || failure.stage == Stage::tls;
}

// Whether the provider refused the output limit as more than the model, its context or the account allows.
bool refusesOutputLimit(std::string_view providerError) {
  if (mentionsAny(providerError, {"unsupported", "not supported"})) return false;
  return mentionsAny(providerError,
                     {"max_tokens", "max_completion_tokens", "max_output_tokens", "maxoutputtokens",
                      "in the completion", "output tokens must be reduced"});
}

}  // namespace

Provider::Provider(ModelSettings settings)
    : settings_(std::move(settings)),
      format_{settings_.vendor->protocol(settings_), settings_.maxOutputTokens} {}

Provider::RequestFormat Provider::currentFormat() const {
  const std::scoped_lock lock(mutex_);
  return format_;
}

net::Request Provider::httpRequest(const Protocol& protocol, const ChatRequest& chat) const {
  Json body = protocol.body(chat);
  body.add("model", settings_.id).add("stream", true);
  for (const auto [key, value] : settings_.request.members()) {
    if (value.isNull()) {
      body.take(key);
    } else {
      body.set(key, value);
    }
  }

  // ModelCall retries. A connection test does not, but it must use the same HTTP version as real calls.
  net::Request request{.method = "POST",
                       .url = settings_.baseUrl,
                       .headers = protocol.headers(),
                       .body = body.dump(),
                       .callerRetries = true,
                       .timeout = std::chrono::seconds(settings_.timeoutSeconds),
                       .maxResponseBytes = maxStreamBytes};
  request.url.path += protocol.path();
  request.headers.emplace_back("Content-Type", "application/json");
  request.headers.emplace_back("Accept", "text/event-stream");
  if (settings_.apiKey.empty()) return request;

  if (const std::string_view header = settings_.vendor->keyHeader; !header.empty()) {
    request.credentials.emplace_back(header, settings_.apiKey);
  } else {
    request.credentials.emplace_back("Authorization", "Bearer " + settings_.apiKey);
  }
  return request;
}

Provider::Outcome Provider::send(const MakeRequest& makeRequest, const std::stop_token& stop,
                                 const Listener& listener) {
  RequestFormat format = currentFormat();
  for (bool isAdapted = false;; isAdapted = true) {
    Outcome outcome = post(format, makeRequest, stop, listener);
    if (outcome.completed) {
      // An error may quote a user's words, so only a successful answer proves that the new format was needed.
      const std::scoped_lock lock(mutex_);
      if (isAdapted) format_ = std::move(format);
      return outcome;
    }
    if (outcome.tokens.input > 0) return outcome;

    // No adaptation is ever reversed, so the loop ends.
    const std::string& providerError = outcome.completed.error().providerError;
    if (std::unique_ptr<Protocol> adapted = format.protocol->adaptedTo(providerError)) {
      format.protocol = std::move(adapted);
    } else if (refusesOutputLimit(providerError) && format.outputLimit > safeOutputTokens) {
      format.outputLimit = std::max(safeOutputTokens, format.outputLimit / 2);
    } else {
      return outcome;
    }
  }
}

Provider::Outcome Provider::post(const RequestFormat& format, const MakeRequest& makeRequest,
                                 const std::stop_token& stop, const Listener& listener) {
  ChatRequest chat = makeRequest();
  chat.maxOutputTokens = std::min(chat.maxOutputTokens, format.outputLimit);
  const std::size_t estimatedBytes = chat.estimatedBytes();
  net::Request request = httpRequest(*format.protocol, std::exchange(chat, {}));
  request.stop = stop;

  const std::unique_ptr<ReplyStream> stream = format.protocol->stream(listener, settings_.apiKey);
  std::string type;
  std::string plainBody;
  const auto read = [&](const net::Response& head, std::string_view piece) {
    if (type.empty()) type = mediaType(headerValue(head.headers, "Content-Type"));
    if (type != "application/json" && type != "text/html") return stream->feed(piece);
    plainBody += piece;
    return true;
  };

  const Attempt<net::Response> response = client_.send(request, read);
  stream->stopThinking();
  if (!response) {
    const Tokens tokens = cameBeforeSending(response.error()) ? Tokens() : stream->tokens(estimatedBytes);
    return {std::unexpected(transportFailure(response.error())), tokens};
  }
  if (response->ok() && plainBody.empty()) return {stream->finish(), stream->tokens(estimatedBytes)};

  if (response->ok() && !plainBody.contains("\"error\"")) {
    return {std::unexpected(
        causedBy(ProviderFailure::Cause::address,
                 permanentFailure("The model provider did not answer with a stream. Check its address.")))};
  }
  const Json answer = Json::parse(response->ok() ? plainBody : response->body).value_or(Json());
  ProviderFailure failure = reportedFailure(response->ok() ? 0 : response->status, answer, settings_.apiKey);
  takeRetryAdvice(failure, response->headers, systemTime());
  return {std::unexpected(std::move(failure))};
}

}  // namespace mcpstack::models
