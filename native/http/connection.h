#pragma once

#include <atomic>
#include <chrono>
#include <mutex>
#include <optional>

#include "native/http/server.h"

namespace mcpstack::http {

// How long a client may take to send its next request's head, or leave a response unread. Load balancers
// commonly keep an idle connection for 60 s, and the server must not be the first to close it.
inline constexpr std::chrono::seconds idleTimeout(65);
// How long a refused client may go on sending. Closing sooner would reset the connection, and the client
// could miss the refusal.
inline constexpr std::chrono::seconds lingerTime(2);

// A socket that httplib serves, with its deadline. httplib's timeouts cover one read each, so a client that
// drips its bytes would never meet them. The deadline here covers a whole head or body.
class Connection {
 public:
  Connection(int socket, std::string peer) : peer(std::move(peer)), socket_(socket) {}
  ~Connection() { close(); }
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  // The connection that this thread serves, if any.
  static inline thread_local Connection* current = nullptr;

  // Any thread may call the next five methods.
  void expectInputWithin(std::chrono::milliseconds time);
  void expectNoInput() { deadline_ = Deadline::max(); }
  // Stops reading if the deadline is at most `time` away. A response can still be sent.
  void stopReadingIfDueWithin(std::chrono::milliseconds time);
  void shutDown(int how);
  [[nodiscard]] bool isClosedByPeer() const;

  // Waits for the first byte, and returns whether it is something other than the start of a TLS handshake.
  [[nodiscard]] bool opensWithPlainText() const;
  // Writes to the socket itself, past httplib and TLS.
  void sendRaw(std::string_view bytes) const;
  // Signals the end of the output, and discards input until the client hangs up or `lingerTime` has passed.
  void linger();
  void close();

  const std::string peer;
  // A connection that is past a limit gets this response to every request but the health check.
  std::optional<Response> refusal;
  // Set once a response has announced that it is the last.
  bool isClosing = false;
  // Counts the bytes of a request's head while it is being read.
  std::optional<std::size_t> headBytes = 0;
  // Counts the bytes that httplib has taken from the socket and not yet parsed.
  std::int64_t bufferedBytes = 0;

 private:
  using Deadline = std::chrono::steady_clock::time_point;

  // Keeps another thread from shutting down a descriptor that has been closed, and perhaps reused.
  std::mutex socketMutex_;
  int socket_;
  std::atomic<Deadline> deadline_ = Deadline::max();
};

}  // namespace mcpstack::http
