#include "native/models/providers/provider.h"

#include <format>

#include "native/base/clock.h"
#include "native/models/providers/protocols.h"
#include "native/net/head.h"

namespace mcpstack::models {
namespace {

// Each token comes wrapped in a few hundred bytes of JSON.
constexpr std::size_t maxStreamBytes = std::size_t{64} << 20;

bool cameBeforeSending(const Failure& failure) {
  return failure.stage == Stage::dns || failure.stage == Stage::connect || failure.stage == Stage::tls;
}

}  // namespace

Result<std::unique_ptr<Provider>> Provider::open(ModelSettings settings) {
  const bool isOpenAi = settings.protocol == Protocol::openai;
  const std::string_view prefix = isOpenAi ? "OPENAI" : "ANTHROPIC";
  if (!net::isHeaderValue(settings.apiKey)) {
    return invalid(std::format("{}_API_KEY holds a control character.", prefix));
  }
  Result<net::Url> endpoint = net::Url::parse(settings.baseUrl);
  if (!endpoint) {
    return invalid(std::format("{}_BASE_URL is not usable. {}", prefix, endpoint.error().message));
  }
  if (!endpoint->path.ends_with('/')) endpoint->path += '/';
  endpoint->path += isOpenAi ? "chat/completions" : "v1/messages";
  return std::unique_ptr<Provider>(new Provider(std::move(settings), *std::move(endpoint)));
}

std::string Provider::bodyFor(const ChatRequest& request) const {
  const bool isOpenAiItself =
      endpoint_.host.ends_with("api.openai.com") || endpoint_.host.ends_with(".azure.com");
  Json body =
      settings_.protocol == Protocol::openai ? openAiBody(request, isOpenAiItself) : anthropicBody(request);
  body.add("model", settings_.id).add("stream", true);
  for (const auto [key, value] : settings_.request.members()) {
    if (value.isNull()) {
      body.take(key);
    } else {
      body.set(key, value);
    }
  }
  return body.dump();
}

net::Request Provider::httpRequest(std::string body, const std::stop_token& stop) const {
  net::Request request{.method = "POST",
                       .url = endpoint_,
                       .headers = {{"Content-Type", "application/json"}, {"Accept", "text/event-stream"}},
                       .body = std::move(body),
                       .timeout = std::chrono::seconds(settings_.timeoutSeconds),
                       .maxResponseBytes = maxStreamBytes,
                       .stop = stop};
  const std::string& key = settings_.apiKey;
  if (settings_.protocol == Protocol::anthropic) {
    request.headers.emplace_back("anthropic-version", "2023-06-01");
    if (!key.empty()) request.credentials = {{"X-Api-Key", key}};
  } else if (!key.empty()) {
    request.credentials = {{"Authorization", "Bearer " + key}};
  }
  return request;
}

Provider::Outcome Provider::send(std::string body, const std::stop_token& stop, const OnText& onText) {
  const std::string& key = settings_.apiKey;
  const auto stream =
      settings_.protocol == Protocol::openai ? openAiStream(onText, key) : anthropicStream(onText, key);
  std::string type;
  std::string plainBody;
  const auto read = [&](const net::Response& head, std::string_view piece) {
    if (type.empty()) type = mediaType(headerValue(head.headers, "Content-Type"));
    if (type != "application/json" && type != "text/html") return stream->feed(piece);
    plainBody += piece;
    return true;
  };

  const std::size_t requestBytes = body.size();
  const Attempt<net::Response> response = client_.send(httpRequest(std::move(body), stop), read);
  if (!response) {
    const Tokens tokens = cameBeforeSending(response.error()) ? Tokens() : stream->tokens(requestBytes);
    return {std::unexpected(transportFailure(response.error())), tokens};
  }
  if (response->ok() && plainBody.empty()) return {stream->finish(), stream->tokens(requestBytes)};

  if (response->ok() && !plainBody.contains("\"error\"")) {
    return {std::unexpected(
        lastingFailure("The model provider did not answer with a stream. Check its address."))};
  }
  const Json answer = Json::parse(response->ok() ? plainBody : response->body).value_or(Json());
  ProviderFailure failure = reportedFailure(response->ok() ? 0 : response->status, answer, key);
  takeRetryAdvice(failure, response->headers, systemTime());
  return {std::unexpected(std::move(failure))};
}

}  // namespace mcpstack::models
