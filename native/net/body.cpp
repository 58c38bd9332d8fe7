#include "native/net/body.h"

#include <httplib.h>

namespace mcpstack::net {
namespace {

// Lets httplib read from a Connection, which does its own waiting.
class HttplibStream final : public httplib::Stream {
 public:
  explicit HttplibStream(Connection& connection) : connection_(connection) {}

  ssize_t read(char* destination, std::size_t size) override { return connection_.read(destination, size); }
  ssize_t write(const char* /*bytes*/, std::size_t /*size*/) override { return -1; }

  [[nodiscard]] bool is_readable() const override { return true; }
  [[nodiscard]] bool wait_readable() const override { return true; }
  [[nodiscard]] bool wait_writable() const override { return false; }
  void get_remote_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  void get_local_ip_and_port(std::string& /*ip*/, int& /*port*/) const override {}
  [[nodiscard]] socket_t socket() const override { return connection_.socket(); }
  [[nodiscard]] time_t duration() const override { return 0; }

 private:
  Connection& connection_;
};

}  // namespace

bool readBody(Connection& connection, const Framing& framing, Packing packing,
              const std::function<bool(std::string_view piece)>& take) {
  httplib::Response message;
  if (framing.chunked) message.headers.emplace("Transfer-Encoding", "chunked");
  if (framing.length) message.headers.emplace("Content-Length", std::to_string(*framing.length));
  if (packing != Packing::none) message.headers.emplace("Content-Encoding", std::string(nameOf(packing)));

  HttplibStream stream(connection);
  const auto receive = [&](const char* bytes, std::size_t size, std::size_t, std::size_t) {
    return take(std::string_view(bytes, size));
  };
  return httplib::detail::read_content(stream, message, SIZE_MAX, message.status, nullptr, receive, true);
}

std::string_view reasonPhrase(int status) {
  return httplib::status_message(status);
}

}  // namespace mcpstack::net
