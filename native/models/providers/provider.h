#pragma once

#include "native/models/providers/exchange.h"
#include "native/net/http_client.h"

namespace mcpstack::models {

// One model at its provider's address. Safe to share between threads.
class Provider {
 public:
  static Result<std::unique_ptr<Provider>> open(ModelSettings settings);

  [[nodiscard]] const ModelSettings& settings() const { return settings_; }
  [[nodiscard]] std::string bodyFor(const ChatRequest& request) const;

  struct Outcome {
    Completed completed;
    // Also of a call that failed or was stopped. None if the provider never took it on.
    Tokens tokens;
  };

  // Tries once.
  Outcome send(std::string body, const std::stop_token& stop, const OnText& onText);

 private:
  Provider(ModelSettings settings, net::Url endpoint)
      : settings_(std::move(settings)), endpoint_(std::move(endpoint)) {}

  [[nodiscard]] net::Request httpRequest(std::string body, const std::stop_token& stop) const;

  ModelSettings settings_;
  net::Url endpoint_;
  net::HttpClient client_{net::AddressPolicy::unrestricted()};
};

}  // namespace mcpstack::models
