#pragma once

#include <mutex>

#include "native/models/protocols/protocol.h"
#include "native/net/http_client.h"

namespace mcpstack::models {

// The client for one model at its provider's address. It is safe to share between threads.
class Provider {
 public:
  explicit Provider(ModelSettings settings);

  [[nodiscard]] const ModelSettings& settings() const { return settings_; }
  [[nodiscard]] bool supportsFile(const Attachment& file) const {
    return currentFormat().protocol->supportsFile(file);
  }

  struct Outcome {
    Completed completed;
    // A call that failed or was stopped has tokens too, unless the provider never accepted it.
    Tokens tokens;
  };

  // Must return the same request each time. It is a function so that no copy of a thread is kept while the
  // model answers.
  using MakeRequest = std::function<ChatRequest()>;

  // Gets at most one answer from the model. A request that is refused for its format is sent again in the
  // format that the provider asks for. If that succeeds, later requests keep the format.
  Outcome send(const MakeRequest& makeRequest, const std::stop_token& stop, const Listener& listener);

 private:
  struct RequestFormat {
    std::shared_ptr<const Protocol> protocol;
    // This falls below the settings' limit if the model turns out to allow less.
    std::int64_t outputLimit = 0;
  };

  [[nodiscard]] RequestFormat currentFormat() const;
  [[nodiscard]] net::Request httpRequest(const Protocol& protocol, const ChatRequest& chat) const;
  Outcome post(const RequestFormat& format, const MakeRequest& makeRequest, const std::stop_token& stop,
               const Listener& listener);

  ModelSettings settings_;
  mutable std::mutex mutex_;
  RequestFormat format_;
  net::HttpClient client_{net::AddressPolicy::unrestricted()};
};

}  // namespace mcpstack::models
