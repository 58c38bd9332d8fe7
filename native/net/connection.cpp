#include "native/net/connection.h"

#include <netinet/in.h>
#include <netinet/tcp.h>
#include <openssl/err.h>
#include <openssl/ssl.h>
#include <openssl/x509v3.h>
#include <poll.h>
#include <sys/socket.h>
#include <unistd.h>

#include "native/net/ip_address.h"
#include "native/net/tls.h"

namespace mcpstack::net {
namespace {

bool isReadyNow(int socket, short events) {
  pollfd entry{.fd = socket, .events = events};
  return poll(&entry, 1, 0) > 0;
}

bool shouldRetry() {
  return errno == EAGAIN || errno == EINTR;
}

}  // namespace

Connection::Connection(int socket, std::chrono::milliseconds patience)
    : socket_(socket), tls_(nullptr, SSL_free), patience_(patience) {
  const int on = 1;
  setsockopt(socket_, IPPROTO_TCP, TCP_NODELAY, &on, sizeof on);
}

Connection::~Connection() {
  close(socket_);
}

void Connection::setDeadline(Deadline deadline) {
  deadline_ = deadline;
  timedOut_ = false;
}

bool Connection::wait(short events) {
  pollfd entry{.fd = socket_, .events = events};
  int ready = 0;
  do {
    const auto left = std::chrono::ceil<std::chrono::milliseconds>(
        std::min<Deadline::duration>(deadline_ - std::chrono::steady_clock::now(), patience_));
    ready = left.count() > 0 ? poll(&entry, 1, static_cast<int>(left.count())) : 0;
  } while (ready < 0 && errno == EINTR);
  if (ready == 0) timedOut_ = true;
  return ready > 0;
}

bool Connection::waitForTls(int outcome) {
  const int need = SSL_get_error(tls_.get(), outcome);
  if (need == SSL_ERROR_WANT_READ) return wait(POLLIN);
  return need == SSL_ERROR_WANT_WRITE && wait(POLLOUT);
}

int Connection::finishConnecting() {
  if (!wait(POLLOUT)) return ETIMEDOUT;
  int error = 0;
  socklen_t size = sizeof error;
  getsockopt(socket_, SOL_SOCKET, SO_ERROR, &error, &size);
  return error;
}

Result<> Connection::startTls(const std::string& host) {
  // What a proxy sent after its answer would otherwise be taken for the host's words.
  if (!unread_.empty()) return fail(Code::upstream_failed, "something spoke before the handshake");
  tls_.reset(SSL_new(clientTlsContext()));
  if (!tls_) return fail(Code::upstream_failed, "TLS could not be started");
  SSL_set_fd(tls_.get(), socket_);
  X509_VERIFY_PARAM* expected = SSL_get0_param(tls_.get());
  if (IpAddress::parse(host)) {
    X509_VERIFY_PARAM_set1_ip_asc(expected, host.c_str());
  } else {
    const std::string name = host.ends_with('.') ? host.substr(0, host.size() - 1) : host;
    X509_VERIFY_PARAM_set1_host(expected, name.c_str(), name.size());
    SSL_set_tlsext_host_name(tls_.get(), name.c_str());
  }

  SSL_set_connect_state(tls_.get());
  if (shakeHands()) return {};

  if (const long verdict = SSL_get_verify_result(tls_.get()); verdict != X509_V_OK) {
    return fail(Code::upstream_failed,
                std::string("its certificate is refused (") + X509_verify_cert_error_string(verdict) + ")");
  }
  const char* reason = ERR_reason_error_string(ERR_get_error());
  return fail(Code::upstream_failed, reason != nullptr ? reason : "it closed the connection");
}

bool Connection::opensWithPlainText() {
  constexpr char handshakeRecord = 0x16;
  char first = 0;
  return wait(POLLIN) && recv(socket_, &first, 1, MSG_PEEK) == 1 && first != handshakeRecord;
}

bool Connection::acceptTls(TlsIdentity& identity) {
  tls_.reset(SSL_new(identity.context().get()));
  if (!tls_) return false;
  SSL_set_fd(tls_.get(), socket_);
  SSL_set_accept_state(tls_.get());
  return shakeHands();
}

bool Connection::shakeHands() {
  int outcome = 0;
  do {
    ERR_clear_error();
    outcome = SSL_do_handshake(tls_.get());
  } while (outcome != 1 && waitForTls(outcome));
  return outcome == 1;
}

ssize_t Connection::receive(char* destination, std::size_t size) {
  if (!tls_) {
    while (wait(POLLIN)) {
      const ssize_t count = recv(socket_, destination, size, 0);
      if (count >= 0 || !shouldRetry()) return count;
    }
    return -1;
  }

  // A peer that always has more to send would otherwise never meet the deadline.
  timedOut_ = timedOut_ || std::chrono::steady_clock::now() >= deadline_;
  if (timedOut_) return -1;
  std::size_t count = 0;
  do {
    ERR_clear_error();
    if (SSL_read_ex(tls_.get(), destination, size, &count) == 1) return static_cast<ssize_t>(count);
  } while (waitForTls(0));
  return SSL_get_error(tls_.get(), 0) == SSL_ERROR_ZERO_RETURN ? 0 : -1;
}

ssize_t Connection::refill() {
  if (!buffer_) buffer_ = std::make_unique_for_overwrite<Buffer>();
  const ssize_t count = receive(buffer_->data(), buffer_->size());
  if (count > 0) unread_ = {buffer_->data(), static_cast<std::size_t>(count)};
  return count;
}

ssize_t Connection::read(char* destination, std::size_t size) {
  if (unread_.empty()) {
    if (size >= sizeof(Buffer)) return receive(destination, size);
    if (const ssize_t count = refill(); count <= 0) return count;
  }
  const std::size_t count = unread_.copy(destination, size);
  unread_.remove_prefix(count);
  return static_cast<ssize_t>(count);
}

bool Connection::readLine(std::string& line, std::size_t maxSize) {
  while (!unread_.empty() || refill() > 0) {
    const std::size_t end = unread_.find('\n');
    const std::string_view piece = end == std::string_view::npos ? unread_ : unread_.substr(0, end + 1);
    line += piece;
    unread_.remove_prefix(piece.size());
    if (line.size() > maxSize) return false;
    if (end != std::string_view::npos) return true;
  }
  return false;
}

bool Connection::write(std::string_view bytes) {
  while (!bytes.empty()) {
    std::size_t written = 0;
    if (tls_) {
      ERR_clear_error();
      if (SSL_write_ex(tls_.get(), bytes.data(), bytes.size(), &written) != 1 && !waitForTls(0)) return false;
    } else if (const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL); sent >= 0) {
      written = static_cast<std::size_t>(sent);
    } else if (!shouldRetry() || !wait(POLLOUT)) {
      return false;
    }
    bytes.remove_prefix(written);
  }
  return true;
}

bool Connection::write(std::string head, std::string_view body) {
  constexpr std::size_t smallBodyBytes = std::size_t{16} << 10;
  return body.size() <= smallBodyBytes ? write(head.append(body)) : write(head) && write(body);
}

void Connection::releaseBuffer() {
  if (unread_.empty()) buffer_.reset();
}

bool Connection::isIdle() const {
  const bool buffered = !unread_.empty() || (tls_ && SSL_has_pending(tls_.get()) == 1);
  return !buffered && !isReadyNow(socket_, POLLIN);
}

bool Connection::isClosedByPeer() const {
  return isReadyNow(socket_, POLLRDHUP);
}

void Connection::stopReading() const {
  shutdown(socket_, SHUT_RD);
}

void Connection::stopWriting() const {
  if (tls_) SSL_shutdown(tls_.get());
  shutdown(socket_, SHUT_WR);
}

void Connection::interrupt() const {
  shutdown(socket_, SHUT_RDWR);
}

}  // namespace mcpstack::net
