#pragma once

// Includes httplib with this server's settings. It also covers four gaps in the API of version 0.43.2,
// each of which has a test in tests/native/http.

#include <sys/socket.h>

#include <memory>
#include <random>

#include "native/http/connection.h"

namespace mcpstack::http {

inline constexpr std::size_t maxRequestHeadBytes = std::size_t{64} << 10;

// The connection that this thread has just accepted, until the task queue takes it.
inline thread_local std::unique_ptr<Connection> accepted;

// Returns how long the current line may grow. httplib calls it for each byte of a line, so it also counts
// them.
inline std::size_t lineLimit() {
  --Connection::current->bufferedBytes;
  std::optional<std::size_t>& headBytes = Connection::current->headBytes;
  if (!headBytes) return maxRequestHeadBytes;
  // Reading goes on to twice the limit, since httplib sends no response once it gives up on a request line.
  return ++*headBytes > 2 * maxRequestHeadBytes ? 0 : SIZE_MAX;
}

}  // namespace mcpstack::http

// httplib calls these functions by unqualified name, and so finds these first.
namespace httplib {

// Gap 1: a task queue is not told which socket a task serves, but limits and deadlines need it.
int accept4(const std::atomic<int>& listener, sockaddr* unusedAddress, socklen_t* unusedSize, int flags);
int close(int socket);

// Gap 2: what httplib has read beyond a request is dropped, so the rest of a pipelined request could be taken
// for a request of its own. Counting the bytes shows when the connection must be closed instead.
inline ssize_t recv(int socket, void* buffer, std::size_t size, int flags) {
  const ssize_t count = ::recv(socket, buffer, size, flags);
  if (count > 0 && (flags & MSG_PEEK) == 0) mcpstack::http::Connection::current->bufferedBytes += count;
  return count;
}

namespace detail {

// Gap 3: header values are percent-decoded, which lets one cookie pose as two. Version 0.44 stops that.
// NOLINTNEXTLINE(readability-identifier-naming)
inline std::string decode_path_component(const std::string& headerValue) {
  return headerValue;
}

}  // namespace detail
}  // namespace httplib

// Gap 4: each line of a head has a limit, but the head as a whole has none.
#define CPPHTTPLIB_MAX_LINE_LENGTH mcpstack::http::lineLimit()
#define CPPHTTPLIB_HEADER_MAX_LENGTH SIZE_MAX
#define CPPHTTPLIB_HEADER_MAX_COUNT 1000
#define CPPHTTPLIB_REQUEST_URI_MAX_LENGTH SIZE_MAX

#define CPPHTTPLIB_OPENSSL_SUPPORT
#define CPPHTTPLIB_LISTEN_BACKLOG 4096
// Idle connections need not wake to look for a stop, since Workers::stop() wakes them.
#define CPPHTTPLIB_KEEPALIVE_TIMEOUT_CHECK_INTERVAL_USECOND 65000000
// This buffer is on the stack of each connection's thread.
#define CPPHTTPLIB_RECV_BUFSIZ 4096UL

// httplib keeps two of these generators in every thread, for WebSockets and byte ranges, which are not used
// here. They would add 20 KiB to each open run.
#define mt19937 minstd_rand  // NOLINT(readability-identifier-naming)
#include <httplib.h>
#undef mt19937
