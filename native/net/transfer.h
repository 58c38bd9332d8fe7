#pragma once

#include <curl/curl.h>

#include <exception>

#include "native/net/curl_handle.h"

namespace mcpstack::net {

// One run of a CurlHandle. It applies the address rule, the proxy, TLS trust and the deadline, and tracks
// how far the run got, so that a failure can be named.
class Transfer {
 public:
  Transfer(CurlHandle& handle, const Target& target);
  ~Transfer();
  Transfer(const Transfer&) = delete;
  Transfer& operator=(const Transfer&) = delete;

  [[nodiscard]] CURL* easy() const { return handle_.easy_.get(); }
  void set(CURLoption option, auto value) { curl_easy_setopt(easy(), option, value); }
  [[nodiscard]] long number(CURLINFO info) const;

  // Makes the run check the host's addresses and connect to none of them.
  void onlyResolve() { onlyResolve_ = true; }
  // libcurl sends a request again when a reused connection dies before any answer. This forbids that.
  void sendAtMostOnce() { atMostOnce_ = true; }

  // Runs until the transfer ends or the deadline passes. `afterProgress` is called whenever libcurl has
  // worked, and returns false once no more of the response is wanted.
  CURLcode run(const std::function<bool()>& afterProgress = [] { return true; });

  // Calls `work` for a callback of libcurl, which no exception may pass through. run() rethrows it.
  template <class T>
  T guarded(T onException, const auto& work) noexcept {
    try {
      return work();
    } catch (...) {
      exception_ = std::current_exception();
      return onException;
    }
  }

  [[nodiscard]] const std::vector<std::string>& permittedAddresses() const { return permitted_; }
  // Whether any of the request may have left this machine.
  [[nodiscard]] bool beganSending() const { return beganSending_; }
  // Names the cause of a run that failed before it began sending.
  [[nodiscard]] std::unexpected<Failure> connectionFailure(CURLcode code) const;

 private:
  enum class Phase : std::uint8_t { resolving, connecting, handshaking };

  static curl_socket_t onOpenSocket(void* self, curlsocktype purpose, curl_sockaddr* address);
  static CURLcode onTlsContext(CURL* easy, void* context, void* self);
  static int onSending(void* self, char* peerIp, char* ownIp, int peerPort, int ownPort);

  curl_socket_t openSocket(const curl_sockaddr& address);
  void useProxy(const Proxy& proxy);
  std::optional<CURLcode> advance();
  [[nodiscard]] std::string describeConnectFailure(CURLcode code) const;
  [[nodiscard]] std::string describeTlsFailure(CURLcode code) const;

  CurlHandle& handle_;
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
};

}  // namespace mcpstack::net
