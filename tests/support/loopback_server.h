#pragma once

#include <mutex>
#include <vector>

#include "native/http/server.h"
#include "native/net/address_policy.h"

namespace mcpstack {

// A real HTTP server on a free loopback port, which remembers what it was sent. A test folder that uses
// it names `http` in its links.txt.
class LoopbackServer {
 public:
  explicit LoopbackServer(http::Handler handler, http::ServerOptions options = {})
      : server_(http::Server::listen(std::move(options)).value()) {
    server_->start([this, handler = std::move(handler)](const http::Request& request) {
      {
        const std::scoped_lock lock(mutex_);
        requests_.push_back(request);
      }
      return handler(request);
    });
  }

  [[nodiscard]] int port() const { return server_->port(); }
  // Returns text such as "127.0.0.1:41234", which is the form that --allow-upstream takes.
  [[nodiscard]] std::string authority() const { return "127.0.0.1:" + std::to_string(port()); }
  // Returns text such as "http://127.0.0.1:41234/pets?limit=5".
  [[nodiscard]] std::string address(std::string_view target = "") const {
    return ("http://" + authority()).append(target);
  }
  [[nodiscard]] net::Url url(std::string_view target = "") const {
    return net::Url::parse(address(target)).value();
  }
  // Allows this server, and no other private address.
  [[nodiscard]] net::AddressPolicy policy() const {
    return net::AddressPolicy::allowing({authority()}).value();
  }

  // Returns the requests in the order of their arrival.
  [[nodiscard]] std::vector<http::Request> requests() const {
    const std::scoped_lock lock(mutex_);
    return requests_;
  }

  void stop() { server_->stop(); }

 private:
  mutable std::mutex mutex_;
  std::vector<http::Request> requests_;
  // The server is declared last, so that it stops before the other members are destroyed.
  std::unique_ptr<http::Server> server_;
};

inline http::Response jsonResponse(std::string body, int status = 200) {
  return {.status = status, .contentType = "application/json", .body = std::move(body)};
}

// Sends each piece as it stands, in a write of its own.
inline http::Response eventStreamResponse(std::vector<std::string> pieces) {
  return {.contentType = "text/event-stream", .stream = [pieces = std::move(pieces)](http::Stream& stream) {
            for (const std::string& piece : pieces) {
              stream.write(piece);
            }
          }};
}

}  // namespace mcpstack
