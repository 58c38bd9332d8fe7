#pragma once

#include <exception>
#include <functional>

#include "native/net/address_policy.h"
#include "native/net/curl_loop.h"
#include "native/net/deadline.h"
#include "native/net/proxy.h"

namespace mcpstack::net {

// The way to a host: directly, or through a tunnel that the proxy opens to `destination`.
struct Route {
  std::optional<Proxy> proxy;
  std::string destination;
};

// Where one transfer goes, and the limits on getting there.
struct Target {
  CurlLoop& loop;
  const Url& url;
  const AddressPolicy& policy;
  const Deadline& deadline;
  Route route;
};

// One libcurl transfer. It applies the address rule, the proxy, TLS trust and the deadline, and tracks
// how far it got, so that a failure can be named.
class Transfer {
 public:
  explicit Transfer(const Target& target);
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  // Returns the host's addresses that the policy permits, without connecting. The list is never empty.
  static Attempt<std::vector<std::string>> resolve(const Target& target);
  // Connects, and shakes hands if the URL is https, without sending a request.
  static Attempt<> connect(const Target& target);

  [[nodiscard]] CURL* easy() const { return easy_.get(); }
  // Throws if libcurl refuses the option, since the request would go out without it.
  void set(CURLoption option, auto value) {
    const CURLcode code = curl_easy_setopt(easy(), option, value);
    if (code != CURLE_OK) throw std::runtime_error(curl_easy_strerror(code));
  }
  [[nodiscard]] long number(CURLINFO info) const;

  // libcurl sends a request again when a reused connection dies before any answer. This forbids that.
  void sendAtMostOnce() { atMostOnce_ = true; }

  // Runs until the transfer ends or the deadline passes. `read` is given what callbacks have forwarded, on
  // the calling thread, and returns false once it wants no more.
  CURLcode run(const std::function<bool(std::string_view)>& read = {});
  void forward(std::string_view bytes) { target_.loop.deliver(*mailbox_, bytes); }

  // Runs `work` inside a libcurl callback, which must not throw. If `work` throws, this returns
  // `onException`, and run() rethrows the exception.
  template <class T>
  T guarded(T onException, const auto& work) noexcept {
    try {
      return work();
    } catch (...) {
      exception_ = std::current_exception();
      return onException;
    }
  }

  // Whether any of the request may have left this machine.
  [[nodiscard]] bool beganSending() const { return beganSending_; }
  // Names the cause of a transfer that failed before it began sending.
  [[nodiscard]] std::unexpected<Failure> connectionFailure(CURLcode code) const;

 private:
  enum class Phase : std::uint8_t { resolving, connecting, handshaking };

  static curl_socket_t onOpenSocket(void* self, curlsocktype purpose, curl_sockaddr* address);
  static CURLcode onTlsContext(CURL* easy, void* context, void* self);
  static int onSending(void* self, char* peerIp, char* ownIp, int peerPort, int ownPort);

  curl_socket_t openSocket(const curl_sockaddr& address);
  void useProxy(const Proxy& proxy);
  [[nodiscard]] std::string describeConnectFailure(CURLcode code) const;
  [[nodiscard]] std::string describeTlsFailure(CURLcode code) const;

  const Target& target_;
  std::unique_ptr<curl_slist, void (*)(curl_slist*)> connectTo_{nullptr, curl_slist_free_all};
  bool onlyResolve_ = false;
  bool atMostOnce_ = false;

  Phase phase_ = Phase::resolving;
  bool beganSending_ = false;
  std::vector<std::string> permitted_;
  std::optional<Error> refusal_;
  std::array<char, CURL_ERROR_SIZE> errorText_{};
  std::exception_ptr exception_;
  std::shared_ptr<Mailbox> mailbox_ = std::make_shared<Mailbox>();
  std::unique_ptr<CURL, void (*)(CURL*)> easy_{curl_easy_init(), curl_easy_cleanup};
};

}  // namespace mcpstack::net
