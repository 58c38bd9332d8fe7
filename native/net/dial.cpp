#include "native/net/dial.h"

#include <netdb.h>
#include <sys/socket.h>

#include <algorithm>
#include <condition_variable>
#include <format>
#include <mutex>
#include <system_error>
#include <thread>

#include "native/net/ip_address.h"
#include "shared/core/text.h"

namespace mcpstack::net {
namespace {

// How long an address may stay silent while others are still to be tried.
constexpr std::chrono::seconds maxWaitPerAddress(3);

using AddressList = std::unique_ptr<addrinfo, void (*)(addrinfo*)>;

Attempt<AddressList> addressInfo(const std::string& host, int port, int flags) {
  const addrinfo hints{.ai_flags = flags | AI_NUMERICSERV, .ai_socktype = SOCK_STREAM};
  addrinfo* list = nullptr;
  if (const int error = getaddrinfo(host.c_str(), std::to_string(port).c_str(), &hints, &list); error != 0) {
    return upstreamFailure(Stage::dns, "Could not find the host " + host + ": " + gai_strerror(error) + ".");
  }
  return AddressList(list, freeaddrinfo);
}

Attempt<std::vector<std::string>> askResolver(const std::string& host) {
  const AddressList list = TRY(addressInfo(host, 0, 0));
  std::vector<std::string> ips;
  for (const addrinfo* entry = list.get(); entry != nullptr; entry = entry->ai_next) {
    std::array<char, NI_MAXHOST> ip{};
    getnameinfo(entry->ai_addr, entry->ai_addrlen, ip.data(), ip.size(), nullptr, 0, NI_NUMERICHOST);
    if (std::ranges::find(ips, ip.data()) == ips.end()) ips.emplace_back(ip.data());
  }
  return ips;
}

// getaddrinfo can be neither timed out nor cancelled, so it runs on a thread that may be left behind.
Attempt<std::vector<std::string>> resolveName(const Url& url, const Cutoff& cutoff) {
  struct Lookup {
    std::mutex mutex;
    std::condition_variable_any finished;
    std::optional<Attempt<std::vector<std::string>>> outcome;
  };
  const auto lookup = std::make_shared<Lookup>();
  try {
    std::thread([lookup, host = url.host] {
      auto outcome = askResolver(host);
      const std::scoped_lock lock(lookup->mutex);
      lookup->outcome = std::move(outcome);
      lookup->finished.notify_one();
    }).detach();
  } catch (const std::system_error&) {
    return upstreamFailure(Stage::dns, "The server is too busy to look up " + url.host + ".");
  }

  std::unique_lock lock(lookup->mutex);
  if (lookup->finished.wait_until(lock, cutoff.stop, cutoff.deadline,
                                  [&] { return lookup->outcome.has_value(); })) {
    return *std::move(lookup->outcome);
  }
  if (cutoff.stop.stop_requested()) TRY(cutoff.check(url));
  return upstreamFailure(Stage::dns, "Could not find the host " + url.host + ": the lookup timed out.");
}

// The error is an errno value.
std::expected<std::unique_ptr<Connection>, int> connectTo(const addrinfo& address, Deadline deadline,
                                                          const std::stop_token& stop) {
  const int socket = ::socket(address.ai_family, SOCK_STREAM | SOCK_NONBLOCK | SOCK_CLOEXEC, 0);
  if (socket < 0) return std::unexpected(errno);
  auto connection = std::make_unique<Connection>(socket);
  connection->setDeadline(deadline);
  if (connect(socket, address.ai_addr, address.ai_addrlen) != 0) {
    if (errno != EINPROGRESS) return std::unexpected(errno);
    const std::stop_callback onStop(stop, [&] { connection->interrupt(); });
    if (const int error = connection->finishConnecting(); error != 0) return std::unexpected(error);
  }
  return connection;
}

}  // namespace

Attempt<> Cutoff::check(const Url& url) const {
  if (stop.stop_requested()) {
    return std::unexpected(
        Failure({Code::cancelled, "The request to " + url.authority() + " was cancelled."}));
  }
  if (std::chrono::steady_clock::now() < deadline) return {};
  const std::chrono::duration<double> seconds = timeout;
  return upstreamFailure(Stage::timeout, std::format("The request to {} timed out after {} s.",
                                                     url.authority(), seconds.count()));
}

Attempt<std::vector<std::string>> lookUp(const Url& url, const AddressPolicy& policy, const Cutoff& cutoff) {
  Result<> verdict = policy.precheck(url);
  std::vector<std::string> permitted;
  if (verdict) {
    const auto literal = IpAddress::parse(url.host);
    const auto ips = literal ? std::vector{literal->text()} : TRY(resolveName(url, cutoff));
    for (const std::string& ip : ips) {
      verdict = policy.check(url, ip);
      if (verdict) permitted.push_back(ip);
    }
  }
  if (permitted.empty()) return std::unexpected(Failure(verdict.error(), Stage::address));
  return permitted;
}

Attempt<std::unique_ptr<Connection>> connectToAny(const Url& url, const std::vector<std::string>& ips,
                                                  const Cutoff& cutoff) {
  int error = 0;
  auto untried = std::ssize(ips);
  for (const std::string& ip : ips) {
    const Deadline now = std::chrono::steady_clock::now();
    const auto share = std::min<Deadline::duration>((cutoff.deadline - now) / untried, maxWaitPerAddress);
    const Deadline deadline = --untried > 0 ? now + share : cutoff.deadline;

    const AddressList address = TRY(addressInfo(ip, url.port, AI_NUMERICHOST));
    auto connection = connectTo(*address, deadline, cutoff.stop);
    if (cutoff.stop.stop_requested()) TRY(cutoff.check(url));
    if (connection) return *std::move(connection);
    // That this machine lacks IPv6 says less than what another address answered.
    const bool unroutable = connection.error() == ENETUNREACH || connection.error() == EADDRNOTAVAIL ||
                            connection.error() == EAFNOSUPPORT;
    if (error == 0 || !unroutable) error = connection.error();
  }
  return upstreamFailure(Stage::connect, "Could not connect to " + url.hostAndPort() + ": " +
                                             lowercase(std::generic_category().message(error)) + ".");
}

Attempt<> shakeHands(Connection& connection, const Url& url, const Cutoff& cutoff) {
  connection.setDeadline(cutoff.deadline);
  const std::stop_callback onStop(cutoff.stop, [&] { connection.interrupt(); });
  const Result<> secured = connection.startTls(url.host);
  if (secured) return {};
  TRY(cutoff.check(url));
  return upstreamFailure(
      Stage::tls, "The TLS handshake with " + url.authority() + " failed: " + secured.error().message + ".");
}

}  // namespace mcpstack::net
