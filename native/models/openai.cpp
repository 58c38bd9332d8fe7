#include "native/models/openai.h"

#include "native/models/openai_request.h"
#include "native/models/openai_stream.h"
#include "native/models/provider_errors.h"
#include "native/net/head.h"
#include "native/net/http_client.h"

namespace mcpstack::models {
namespace {

// Each token comes wrapped in a few hundred bytes of JSON.
constexpr std::size_t maxStreamBytes = std::size_t{64} << 20;

class OpenAiModel final : public Model {
 public:
  OpenAiModel(OpenAiOptions options, net::Url endpoint)
      : options_(std::move(options)), endpoint_(std::move(endpoint)) {}

  [[nodiscard]] std::string name() const override { return "openai:" + options_.model; }

  Result<Reply> reply(const Prompt& prompt, const OnText& onText) override {
    ChatStream stream(onText, options_.apiKey);
    std::string plainBody;
    const auto read = [&](const net::Response& head, std::string_view piece) {
      if (mediaType(headerValue(head.headers, "Content-Type")) != "application/json") {
        return stream.feed(piece);
      }
      plainBody += piece;
      return true;
    };

    const Attempt<net::Response> response = client_.send(requestFor(prompt), read);
    if (!response) return std::unexpected(transportError(response.error()));
    if (!response->ok()) return refusal(response->status, response->body);
    if (plainBody.empty()) return stream.finish();
    if (plainBody.contains("\"error\"")) return refusal(0, plainBody);
    return fail(Code::upstream_failed, "The model provider did not answer with a stream. Check its address.");
  }

 private:
  [[nodiscard]] net::Request requestFor(const Prompt& prompt) const {
    net::Request request{.method = "POST",
                         .url = endpoint_,
                         .headers = {{"Content-Type", "application/json"}, {"Accept", "text/event-stream"}},
                         .body = chatRequest(options_.model, prompt).dump(),
                         .timeout = options_.timeout,
                         .maxResponseBytes = maxStreamBytes,
                         .stop = prompt.stop};
    if (!options_.apiKey.empty()) request.credentials = {{"Authorization", "Bearer " + options_.apiKey}};
    return request;
  }

  [[nodiscard]] std::unexpected<Error> refusal(int status, std::string_view body) const {
    return std::unexpected(providerError(status, Json::parse(body).value_or(Json()), options_.apiKey));
  }

  OpenAiOptions options_;
  net::Url endpoint_;
  net::HttpClient client_{net::AddressPolicy::unrestricted()};
};

}  // namespace

Result<std::unique_ptr<Model>> makeOpenAiModel(OpenAiOptions options) {
  if (options.model.empty()) return invalid("Name the model, as in openai:gpt-4o-mini.");
  options.apiKey = std::string(trim(options.apiKey));
  if (!net::isHeaderValue(options.apiKey)) return invalid("The model's API key holds a control character.");

  Result<net::Url> endpoint = net::Url::parse(options.baseUrl);
  if (!endpoint) return invalid("The model's base URL is not usable. " + endpoint.error().message);
  if (!endpoint->path.ends_with('/')) endpoint->path += '/';
  endpoint->path += "chat/completions";
  return std::make_unique<OpenAiModel>(std::move(options), *std::move(endpoint));
}

}  // namespace mcpstack::models
