#pragma once

#include <sys/types.h>

#include <array>
#include <chrono>
#include <memory>
#include <string>
#include <string_view>

#include "shared/core/result.h"

struct ssl_st;

namespace mcpstack::net {

class TlsIdentity;

using Deadline = std::chrono::steady_clock::time_point;

inline Deadline deadlineIn(std::chrono::milliseconds duration) {
  return std::chrono::steady_clock::now() + duration;
}

// A buffered TCP or TLS connection whose every wait ends by a deadline. One thread uses it at a time, but
// any thread may call interrupt() and stopReading().
class Connection {
 public:
  // Takes over a non-blocking socket. No single wait lasts longer than `patience`.
  explicit Connection(int socket, std::chrono::milliseconds patience = std::chrono::hours(24));
  ~Connection();
  Connection(const Connection&) = delete;
  Connection& operator=(const Connection&) = delete;

  void setDeadline(Deadline deadline);
  // Whether something has failed for lack of time since the deadline was set.
  [[nodiscard]] bool timedOut() const { return timedOut_; }

  // Waits for the outcome of connect(), as an errno value.
  int finishConnecting();
  // Shakes hands as a client, and verifies that the certificate is trusted and is that of `host`.
  Result<> startTls(const std::string& host);
  // Waits for the first byte, and gives whether it is something other than the start of a TLS handshake.
  bool opensWithPlainText();
  // Shakes hands as a server.
  bool acceptTls(TlsIdentity& identity);

  // Gives 0 at the end of the input and -1 on failure.
  ssize_t read(char* destination, std::size_t size);
  // Appends up to and including the next "\n". Fails if the input ends or `line` outgrows `maxSize`.
  bool readLine(std::string& line, std::size_t maxSize);
  bool write(std::string_view bytes);
  // A small body leaves in one packet with its head, and a large one is not copied.
  bool write(std::string head, std::string_view body);
  // For a connection that will not be read for a while.
  void releaseBuffer();

  // Open, with nothing waiting to be read: fit for another request.
  [[nodiscard]] bool isIdle() const;
  [[nodiscard]] bool isClosedByPeer() const;

  void stopReading() const;
  void stopWriting() const;
  // Makes the wait in progress, and every later one, fail.
  void interrupt() const;

  [[nodiscard]] int socket() const { return socket_; }

 private:
  using Buffer = std::array<char, 4096>;

  bool wait(short events);
  bool waitForTls(int outcome);
  bool shakeHands();
  ssize_t receive(char* destination, std::size_t size);
  ssize_t refill();

  int socket_;
  std::unique_ptr<ssl_st, void (*)(ssl_st*)> tls_;
  std::chrono::milliseconds patience_;
  Deadline deadline_ = Deadline::max();
  bool timedOut_ = false;
  std::unique_ptr<Buffer> buffer_;
  std::string_view unread_;
};

}  // namespace mcpstack::net
