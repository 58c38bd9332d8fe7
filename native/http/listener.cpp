#include "native/http/listener.h"

#include <netdb.h>
#include <netinet/in.h>
#include <poll.h>
#include <sys/socket.h>

#include <system_error>
#include <thread>

#include "native/http/conversation.h"
#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::http {
namespace {

constexpr int backlog = 4096;

struct SocketAddress {
  sockaddr_storage storage{};
  socklen_t size = sizeof storage;

  sockaddr* raw() { return reinterpret_cast<sockaddr*>(&storage); }

  std::pair<std::string, std::string> hostAndPort() {
    std::array<char, NI_MAXHOST> host{};
    std::array<char, NI_MAXSERV> port{};
    getnameinfo(raw(), size, host.data(), host.size(), port.data(), port.size(),
                NI_NUMERICHOST | NI_NUMERICSERV);
    return {host.data(), port.data()};
  }
};

// The error is an errno value.
std::expected<std::unique_ptr<Listener>, int> bindTo(const addrinfo& address) {
  const int socket = ::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (socket < 0) return std::unexpected(errno);
  auto listener = std::make_unique<Listener>(socket);
  // Lets a restart take the port back at once. Unlike SO_REUSEPORT, it lets no second server share it.
  const int on = 1;
  setsockopt(socket, SOL_SOCKET, SO_REUSEADDR, &on, sizeof on);
  if (bind(socket, address.ai_addr, address.ai_addrlen) != 0 || listen(socket, backlog) != 0) {
    return std::unexpected(errno);
  }
  return listener;
}

}  // namespace

Result<std::unique_ptr<Listener>> Listener::open(const std::string& host, int port) {
  const std::string prefix = "Cannot listen on " + host + " port " + std::to_string(port) + ": ";
  if (port < 0 || port > UINT16_MAX) return invalid(prefix + "a port is a number up to 65535.");
  const addrinfo hints{.ai_flags = AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* first = nullptr;
  if (getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &first) != 0) {
    return invalid(prefix + quote(host) + " is not an IP address or a known host name.");
  }
  const std::unique_ptr<addrinfo, void (*)(addrinfo*)> addresses(first, freeaddrinfo);

  int error = 0;
  for (const addrinfo* address = addresses.get(); address != nullptr; address = address->ai_next) {
    auto listener = bindTo(*address);
    if (listener) return *std::move(listener);
    error = listener.error();
    if (error == EADDRINUSE) return fail(Code::conflict, prefix + "the port is already in use.");
  }
  if (error == EADDRNOTAVAIL) return invalid(prefix + "this machine has no such address.");
  return fail(Code::unavailable, prefix + lowercase(std::generic_category().message(error)) + ".");
}

int Listener::port() const {
  SocketAddress address;
  getsockname(socket_.socket(), address.raw(), &address.size);
  return static_cast<int>(parseInteger(address.hostAndPort().second).value_or(0));
}

std::optional<Listener::Arrival> Listener::accept() {
  pollfd entry{.fd = socket_.socket(), .events = POLLIN};
  if (poll(&entry, 1, -1) <= 0) return std::nullopt;

  SocketAddress address;
  const int socket = accept4(socket_.socket(), address.raw(), &address.size, SOCK_NONBLOCK | SOCK_CLOEXEC);
  if (socket < 0) {
    // The client stays in the backlog, so trying again at once would spin.
    if (errno == EMFILE || errno == ENFILE || errno == ENOBUFS || errno == ENOMEM) {
      std::this_thread::sleep_for(std::chrono::milliseconds(20));
    }
    return std::nullopt;
  }
  // On a port that takes both families, an IPv4 client has a mapped address.
  const std::string peer = address.hostAndPort().first;
  const auto ip = net::IpAddress::parse(peer);
  return Arrival{std::make_unique<net::Connection>(socket, idleTimeout), ip ? ip->text() : peer};
}

}  // namespace mcpstack::http
