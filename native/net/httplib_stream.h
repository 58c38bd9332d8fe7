#pragma once

// httplib.h is slow to compile. Include this in one file of the client and one of the server.
#include <httplib.h>

#include "native/net/head.h"

namespace mcpstack::net {

// Lets httplib read and write messages on a Connection, which does its own waiting.
class HttplibStream final : public httplib::Stream {
 public:
  // httplib reads `preface` before anything from the connection.
  explicit HttplibStream(Connection& connection, std::string_view preface = {})
      : connection_(connection), preface_(preface) {}

  ssize_t read(char* destination, std::size_t size) override {
    if (preface_.empty()) return connection_.read(destination, size);
    const std::size_t count = preface_.copy(destination, size);
    preface_.remove_prefix(count);
    return static_cast<ssize_t>(count);
  }

  ssize_t write(const char* bytes, std::size_t size) override {
    return connection_.write({bytes, size}) ? static_cast<ssize_t>(size) : -1;
  }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return true; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return connection_.socket(); }
  [[nodiscard]] time_t duration() const override { return 0; }

 private:
  Connection& connection_;
  std::string_view preface_;
};

// Passes a body to `take` piece by piece, unpacked if `encoding` is gzip or deflate. False if the body
// breaks off or `take` refuses a piece.
template <class Take>
bool readBody(Connection& connection, const Framing& framing, std::string_view encoding, Take take) {
  httplib::Response message;
  if (framing.chunked) message.headers.emplace("Transfer-Encoding", "chunked");
  if (framing.length) message.headers.emplace("Content-Length", std::to_string(*framing.length));
  if (!encoding.empty()) message.headers.emplace("Content-Encoding", encoding);

  HttplibStream stream(connection);
  const auto receive = [&](const char* bytes, std::size_t size, std::size_t, std::size_t) {
    return take(std::string_view(bytes, size));
  };
  return httplib::detail::read_content(stream, message, SIZE_MAX, message.status, nullptr, receive, true);
}

}  // namespace mcpstack::net
