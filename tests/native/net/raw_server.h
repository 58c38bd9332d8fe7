#pragma once

#include <gtest/gtest.h>

#include <atomic>
#include <functional>
#include <thread>
#include <vector>

#include "native/net/address_policy.h"
#include "tests/support/raw_socket.h"

namespace mcpstack::net {

// A loopback port on which a test plays the peer byte by byte. The connection closes when `play` returns.
class RawServer {
 public:
  explicit RawServer(std::function<void(RawSocket&)> play) {
    EXPECT_TRUE(listener_.bindTo(0) && listen(listener_.descriptor(), SOMAXCONN) == 0);
    acceptor_ = std::jthread([this, play = std::move(play)](const std::stop_token& stop) {
      const std::stop_callback onStop(stop, [this] { listener_.hangUp(); });
      std::vector<std::jthread> players;
      for (int client = 0; (client = accept(listener_.descriptor(), nullptr, nullptr)) >= 0;) {
        ++connections_;
        players.emplace_back([&play, client](const std::stop_token& ending) {
          RawSocket socket(client);
          const std::stop_callback onEnding(ending, [&] { socket.hangUp(); });
          play(socket);
          socket.hangUp();
        });
      }
    });
  }

  [[nodiscard]] Url url(std::string_view schemeAndHost = "http://127.0.0.1") const {
    return Url::parse(std::string(schemeAndHost) + ":" + std::to_string(listener_.port())).value();
  }
  [[nodiscard]] int connections() const { return connections_; }

 private:
  RawSocket listener_;
  std::atomic<int> connections_ = 0;
  std::jthread acceptor_;
};

// Reads the head of a request, and returns whether one came.
inline bool takeRequest(RawSocket& socket) {
  return !socket.readHead().empty();
}

inline void waitForClose(RawSocket& socket) {
  std::ignore = socket.readToEnd();
}

}  // namespace mcpstack::net
