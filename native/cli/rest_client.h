#pragma once

#include "native/cli/login_file.h"
#include "native/net/http_client.h"
#include "native/operations/framework/operation.h"

namespace mcpstack::cli {

// Validates the URL and removes its trailing slash. Empty text gives the default address of `mcpstack serve`.
Result<std::string> serverAddress(std::string_view url);
// Returns the server that --url, MCPSTACK_URL or the saved login names, with the token that is meant for it.
Result<Login> chooseServer(std::string url);

// Explains why a request to the server at `url` brought no usable answer.
Error failureOf(const Attempt<net::Response>& response, std::string_view url);
// Returns a sentence to append to an `unauthenticated` error.
std::string signInHint(std::string_view url);

// Calls the operations of a running server.
class RestClient {
 public:
  explicit RestClient(Login login) : login_(std::move(login)) {}

  // CSV comes back as {"csv": text}.
  Result<Json> call(const operations::Operation& operation, Json arguments);
  Result<Json> call(std::string_view operationName, Json arguments);

  [[nodiscard]] const std::string& url() const { return login_.url; }

 private:
  [[nodiscard]] Result<net::Request> requestFor(const operations::Operation& operation, Json arguments) const;

  Login login_;
  net::HttpClient http_{net::AddressPolicy::unrestricted()};
};

}  // namespace mcpstack::cli
