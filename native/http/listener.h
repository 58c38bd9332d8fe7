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
  // Waits for a client. Gives nothing if it could not be accepted, or the port was closed.
  std::optional<Arrival> accept();
  // Frees the port and wakes accept(). Any thread may call it.
  void close() const { socket_.interrupt(); }

  explicit Listener(int socket) : socket_(socket) {}

 private:
  net::Connection socket_;
};

}  // namespace mcpstack::http
