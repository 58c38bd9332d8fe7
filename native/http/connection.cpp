#include "native/http/connection.h"

#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include <utility>

namespace mcpstack::http {

void Connection::expectInputWithin(std::chrono::milliseconds time) {
  deadline_ = std::chrono::steady_clock::now() + time;
}

void Connection::stopReadingIfDueWithin(std::chrono::milliseconds time) {
  if (deadline_.load() <= std::chrono::steady_clock::now() + time) shutDown(SHUT_RD);
}

void Connection::shutDown(int how) {
  const std::scoped_lock lock(socketMutex_);
  if (socket_ >= 0) shutdown(socket_, how);
}

bool Connection::isClosedByPeer() const {
  pollfd entry{.fd = socket_, .events = POLLRDHUP};
  return poll(&entry, 1, 0) > 0;
}

bool Connection::opensWithPlainText() const {
  constexpr char handshakeRecord = 0x16;
  char first = 0;
  return recv(socket_, &first, 1, MSG_PEEK) == 1 && first != handshakeRecord;
}

void Connection::sendRaw(std::string_view bytes) const {
  send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
}

void Connection::linger() {
  shutDown(SHUT_WR);
  expectInputWithin(lingerTime);
  std::string discarded(std::size_t{16} << 10, '\0');
  while (recv(socket_, discarded.data(), discarded.size(), 0) > 0) {
    if (std::chrono::steady_clock::now() > deadline_.load()) break;
  }
}

void Connection::close() {
  const std::scoped_lock lock(socketMutex_);
  if (socket_ >= 0) ::close(std::exchange(socket_, -1));
}

}  // namespace mcpstack::http
