#pragma once

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "native/http/listener.h"
#include "native/net/address_policy.h"

namespace mcpstack::net {

// A loopback port on which a test plays the peer byte by byte. The connection closes when `play` returns.
class RawServer {
 public:
  explicit RawServer(std::function<void(Connection&)> play)
      : listener_(http::Listener::open("127.0.0.1", 0).value()), port_(listener_->port()) {
    acceptor_ = std::jthread([this, play = std::move(play)](const std::stop_token& stop) {
      const std::stop_callback onStop(stop, [this] { listener_->close(); });
      std::vector<std::jthread> players;
      while (!stop.stop_requested()) {
        auto client = listener_->accept();
        if (!client) continue;
        ++connections_;
        players.emplace_back(
            [&play, connection = std::move(client->connection)](const std::stop_token& ending) {
              const std::stop_callback onEnding(ending, [&] { connection->interrupt(); });
              play(*connection);
              connection->interrupt();
            });
      }
    });
  }

  [[nodiscard]] Url url(std::string_view schemeAndHost = "http://127.0.0.1") const {
    return Url::parse(std::string(schemeAndHost) + ":" + std::to_string(port_)).value();
  }
  [[nodiscard]] int connections() const { return connections_; }

 private:
  std::unique_ptr<http::Listener> listener_;
  int port_;
  std::atomic<int> connections_ = 0;
  std::jthread acceptor_;
};

inline void waitForClose(Connection& connection) {
  char byte = 0;
  while (connection.read(&byte, 1) > 0) {
  }
}

}  // namespace mcpstack::net
