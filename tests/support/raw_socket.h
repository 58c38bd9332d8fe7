#pragma once

#include <netinet/in.h>
#include <sys/socket.h>
#include <unistd.h>

#include <string>
#include <string_view>

namespace mcpstack {

// A blocking TCP socket, with which a test speaks HTTP byte by byte.
class RawSocket {
 public:
  explicit RawSocket(int descriptor = socket(AF_INET, SOCK_STREAM, 0)) : descriptor_(descriptor) {}
  ~RawSocket() { close(descriptor_); }
  RawSocket(const RawSocket&) = delete;
  RawSocket& operator=(const RawSocket&) = delete;

  [[nodiscard]] int descriptor() const { return descriptor_; }

  [[nodiscard]] bool connectTo(int port) const { return call(connect, port, 1); }
  // Binds to the loopback address 127.0.0.`host`.
  [[nodiscard]] bool bindTo(int port, int host = 1) const { return call(bind, port, host); }

  [[nodiscard]] int port() const {
    sockaddr_in address{};
    socklen_t size = sizeof address;
    getsockname(descriptor_, reinterpret_cast<sockaddr*>(&address), &size);
    return ntohs(address.sin_port);
  }

  // NOLINTNEXTLINE(modernize-use-nodiscard)
  bool write(std::string_view bytes) const {
    return send(descriptor_, bytes.data(), bytes.size(), MSG_NOSIGNAL) == std::ssize(bytes);
  }

  // Reads until the text ends with `ending`, or else until the input ends.
  [[nodiscard]] std::string readThrough(std::string_view ending) const {
    std::string text;
    char byte = 0;
    while ((ending.empty() || !text.ends_with(ending)) && recv(descriptor_, &byte, 1, 0) == 1) {
      text += byte;
    }
    return text;
  }
  [[nodiscard]] std::string readHead() const { return readThrough("\r\n\r\n"); }
  [[nodiscard]] std::string readToEnd() const { return readThrough(""); }

  void stopWriting() const { shutdown(descriptor_, SHUT_WR); }
  // Shuts the socket down, which also wakes any thread that waits on it.
  void hangUp() const { shutdown(descriptor_, SHUT_RDWR); }

 private:
  bool call(int (*function)(int, const sockaddr*, socklen_t), int port, int host) const {
    const sockaddr_in address{
        .sin_family = AF_INET, .sin_port = htons(port), .sin_addr = {htonl(INADDR_LOOPBACK - 1 + host)}};
    return function(descriptor_, reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
  }

  int descriptor_;
};

}  // namespace mcpstack
