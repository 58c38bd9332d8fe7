#include "native/cli/rest_client.h"

#include <format>

#include "native/base/environment.h"
#include "native/net/tls.h"
#include "native/operations/framework/registry.h"
#include "native/operations/framework/rest.h"
#include "native/server/options.h"

namespace mcpstack::cli {

Result<std::string> serverAddress(std::string_view url) {
  const server::Options defaults;
  if (url.empty()) return std::format("http://{}:{}", defaults.host, defaults.port);
  const net::Url parsed = TRY(net::Url::parse(url));
  return parsed.origin() + parsed.path.substr(0, parsed.path.find_last_not_of('/') + 1);
}

Result<Login> chooseServer(std::string url) {
  const auto saved = loadLogin();
  if (url.empty()) url = environmentValue("MCPSTACK_URL");
  if (url.empty() && saved) url = saved->url;

  if (const std::string file = environmentValue("MCPSTACK_CA_FILE"); !file.empty()) {
    TRY(net::trustAuthorities(file));
  }

  Login login;
  login.token = TRY(secretValue("MCPSTACK_TOKEN"));
  login.url = TRY(serverAddress(url));
  if (login.token.empty() && saved && saved->url == login.url) login.token = saved->token;
  return login;
}

Error failureOf(const Attempt<net::Response>& response, std::string_view url) {
  if (!response)
    return {Code::unavailable, std::format("No answer from {}. {}", url, response.error().message)};
  const Json answer = Json::parse(response->body).value_or(Json());
  if (const auto code = enumFrom<Code>(answer["error"]["code"].string())) {
    return {*code, answer["error"]["message"].copyString()};
  }
  return {Code::unavailable,
          std::format("{} did not answer as MCP Stack does (HTTP {}).", url, response->status)};
}

std::string signInHint(std::string_view url) {
  return std::format(" Run `mcpstack login --url {}`, or set MCPSTACK_TOKEN.", url);
}

Result<net::Request> RestClient::requestFor(const operations::Operation& operation, Json arguments) const {
  // The timeout is longer than the server waits for any upstream.
  net::Request request{.method = std::string(operation.method()),
                       .timeout = std::chrono::minutes(6),
                       .maxResponseBytes = std::size_t{1} << 30};
  std::string path(operation.path());
  for (const std::string_view name : operations::pathParameters(operation)) {
    const Json value = arguments.take(name);
    if (value.string().empty()) return invalid(quote(name) + " is empty.");
    path = replaceAll(path, std::format("{{{}}}", name), percentEncode(value.string()));
  }
  request.url = TRY(net::Url::parse(login_.url + std::string(operations::apiPrefix)));
  request.url.path += path;

  if (operations::takesBody(operation)) {
    request.headers.emplace_back("Content-Type", "application/json");
    request.body = arguments.dump();
  } else {
    QueryParameters query;
    for (const auto [name, value] : arguments.members()) {
      if (!value.isArray()) query.emplace_back(name, value.asText());
      for (const JsonView item : value.items()) {
        query.emplace_back(name, item.asText());
      }
    }
    request.url.query = formatQuery(query);
  }
  if (!login_.token.empty() && operation.spec.audience != operations::Audience::anyone) {
    request.credentials.emplace_back("Authorization", "Bearer " + login_.token);
  }
  return request;
}

Result<Json> RestClient::call(const operations::Operation& operation, Json arguments) {
  const auto response = http_.send(TRY(requestFor(operation, std::move(arguments))));
  if (response && response->ok()) {
    if (mediaType(headerValue(response->headers, "Content-Type")) == "text/csv") {
      return Json::object({{"csv", response->body}});
    }
    if (Json answer = Json::parse(response->body).value_or(Json()); answer.isObject()) return answer;
  }

  Error error = failureOf(response, url());
  if (error.code == Code::unauthenticated && operation.spec.audience != operations::Audience::anyone) {
    error.message += signInHint(url());
  }
  return std::unexpected(std::move(error));
}

Result<Json> RestClient::call(std::string_view operationName, Json arguments) {
  return call(*operations::findOperation(operationName), std::move(arguments));
}

}  // namespace mcpstack::cli
