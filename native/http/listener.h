#pragma once

#include <memory>
#include <optional>

#include "native/net/connection.h"

namespace mcpstack::http {

// A bound and listening TCP port.
class Listener {
 public:
  struct Arrival {
    std::unique_ptr<net::Connection> connection;
    std::string peer;
  };

  static Result<std::unique_ptr<Listener>> open(const std::string& host, int port);

  [[nodiscard]] int port() const;
  // Gives nothing if no client came within `patience`, which may be negative for no limit.
  std::optional<Arrival> accept(std::chrono::milliseconds patience);
  // Frees the port and wakes accept(). Any thread may call it.
  void close() const { socket_.interrupt(); }

  explicit Listener(int socket) : socket_(socket) {}

 private:
  net::Connection socket_;
};

}  // namespace mcpstack::http
