#include "native/models/provider.h"

#include "native/base/clock.h"
#include "native/models/vendors.h"

namespace mcpstack::models {
namespace {

// Each token comes wrapped in a few hundred bytes of JSON.
constexpr std::size_t maxStreamBytes = std::size_t{64} << 20;
// Every model that calls tools allows this many.
constexpr std::int64_t safeOutputTokens = 4000;

bool cameBeforeSending(const Failure& failure) {
  return failure.stage == Stage::dns || failure.stage == Stage::connect || failure.stage == Stage::tls;
}

// The limit may be more than the model, the room in its context or the account's rate limit allows.
bool refusesOutputLimit(std::string_view complaint) {
  if (mentionsAny(complaint, {"unsupported", "not supported"})) return false;
  return mentionsAny(complaint, {"max_tokens", "max_completion_tokens", "max_output_tokens",
                                 "maxoutputtokens", "in the completion", "output tokens must be reduced"});
}

}  // namespace

Provider::Provider(ModelSettings settings)
    : settings_(std::move(settings)),
      form_{settings_.vendor->protocol(settings_), settings_.maxOutputTokens} {}

Provider::Form Provider::currentForm() const {
  const std::scoped_lock lock(mutex_);
  return form_;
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

  net::Request request{.method = "POST",
                       .url = settings_.baseUrl,
                       .headers = protocol.headers(),
                       .body = body.dump(),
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
  Form form = currentForm();
  for (bool isAdapted = false;; isAdapted = true) {
    Outcome outcome = post(form, makeRequest, stop, listener);
    if (outcome.completed) {
      // A complaint may quote a user's words, so only an answer proves that the new form was the remedy.
      const std::scoped_lock lock(mutex_);
      if (isAdapted) form_ = std::move(form);
      return outcome;
    }
    if (outcome.tokens.input > 0) return outcome;

    // Each change goes one way only, so this ends.
    const std::string& complaint = outcome.completed.error().complaint;
    if (std::unique_ptr<Protocol> adapted = form.protocol->adaptedTo(complaint)) {
      form.protocol = std::move(adapted);
    } else if (refusesOutputLimit(complaint) && form.outputLimit > safeOutputTokens) {
      form.outputLimit = std::max(safeOutputTokens, form.outputLimit / 2);
    } else {
      return outcome;
    }
  }
}

Provider::Outcome Provider::post(const Form& form, const MakeRequest& makeRequest,
                                 const std::stop_token& stop, const Listener& listener) {
  ChatRequest chat = makeRequest();
  chat.maxOutputTokens = std::min(chat.maxOutputTokens, form.outputLimit);
  const std::size_t weight = chat.weight();
  net::Request request = httpRequest(*form.protocol, std::exchange(chat, {}));
  request.stop = stop;

  const std::unique_ptr<ReplyStream> stream = form.protocol->stream(listener, settings_.apiKey);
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
    const Tokens tokens = cameBeforeSending(response.error()) ? Tokens() : stream->tokens(weight);
    return {std::unexpected(transportFailure(response.error())), tokens};
  }
  if (response->ok() && plainBody.empty()) return {stream->finish(), stream->tokens(weight)};

  if (response->ok() && !plainBody.contains("\"error\"")) {
    return {std::unexpected(
        causedBy(ProviderFailure::Cause::address,
                 lastingFailure("The model provider did not answer with a stream. Check its address.")))};
  }
  const Json answer = Json::parse(response->ok() ? plainBody : response->body).value_or(Json());
  ProviderFailure failure = reportedFailure(response->ok() ? 0 : response->status, answer, settings_.apiKey);
  takeRetryAdvice(failure, response->headers, systemTime());
  return {std::unexpected(std::move(failure))};
}

}  // namespace mcpstack::models
