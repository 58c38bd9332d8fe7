#pragma once

#include <mutex>

#include "native/models/protocols/protocol.h"
#include "native/net/http_client.h"

namespace mcpstack::models {

// One model at its provider's address. Safe to share between threads.
class Provider {
 public:
  explicit Provider(ModelSettings settings);

  [[nodiscard]] const ModelSettings& settings() const { return settings_; }
  [[nodiscard]] bool carries(const Attachment& file) const { return currentForm().protocol->carries(file); }

  struct Outcome {
    Completed completed;
    // Also of a call that failed or was stopped. None if the provider never took it on.
    Tokens tokens;
  };

  // Gives the same request each time. It is a function so that no copy of a thread is kept while the model
  // answers.
  using MakeRequest = std::function<ChatRequest()>;

  // The model answers once at most. A request that is refused for its form is sent again in the form that the
  // provider asks for. If it is then taken, later requests keep that form.
  Outcome send(const MakeRequest& makeRequest, const std::stop_token& stop, const Listener& listener);

 private:
  // How requests are written.
  struct Form {
    std::shared_ptr<const Protocol> protocol;
    // It falls below the settings' limit if the model turns out to allow less.
    std::int64_t outputLimit = 0;
  };

  [[nodiscard]] Form currentForm() const;
  [[nodiscard]] net::Request httpRequest(const Protocol& protocol, const ChatRequest& chat) const;
  Outcome post(const Form& form, const MakeRequest& makeRequest, const std::stop_token& stop,
               const Listener& listener);

  ModelSettings settings_;
  mutable std::mutex mutex_;
  Form form_;
  net::HttpClient client_{net::AddressPolicy::unrestricted()};
};

}  // namespace mcpstack::models
