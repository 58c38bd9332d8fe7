#include "native/net/transfer.h"

#include <netdb.h>
#include <netinet/tcp.h>
#include <openssl/x509.h>

#include <format>

#include "native/net/tls.h"

namespace mcpstack::net {
namespace {

// After a BodyReader stops, the response has this long to end, which keeps its connection reusable.
constexpr std::chrono::milliseconds drainTime(2);
// The cache is short because libcurl also keeps a failed lookup, for half as long. A burst of calls still
// shares one lookup.
constexpr std::chrono::seconds dnsCacheTime(2);
// A call that times out leaves its HTTP/2 connection in use. If the network has silently lost that, later
// calls would time out too, for the 15 minutes that TCP waits for an acknowledgement by default.
constexpr unsigned maxUnacknowledgedMs = 20'000;

}  // namespace

Transfer::Transfer(const Target& target) : target_(target) {
  if (!easy_) throw std::bad_alloc();
  set(CURLOPT_URL, target.url.origin().c_str());
  set(CURLOPT_NOSIGNAL, 1L);
  set(CURLOPT_ERRORBUFFER, errorText_.data());
  set(CURLOPT_DNS_CACHE_TIMEOUT, dnsCacheTime.count());
  set(CURLOPT_OPENSOCKETFUNCTION, &onOpenSocket);
  set(CURLOPT_OPENSOCKETDATA, this);
  set(CURLOPT_PREREQFUNCTION, &onSending);
  set(CURLOPT_PREREQDATA, this);

  // libcurl's own bundle is in the toolchain, which a packaged server does not have.
  set(CURLOPT_CAINFO, nullptr);
  set(CURLOPT_CAPATH, nullptr);
  set(CURLOPT_SSL_CTX_FUNCTION, &onTlsContext);
  set(CURLOPT_SSL_CTX_DATA, this);

  // Empty values keep libcurl from reading the environment's proxy settings itself.
  set(CURLOPT_PROXY, "");
  set(CURLOPT_NOPROXY, "");
  if (target.route.proxy) useProxy(*target.route.proxy);
}

Attempt<std::vector<std::string>> Transfer::resolve(const Target& target) {
  Transfer transfer(target);
  transfer.set(CURLOPT_CONNECT_ONLY, 1L);
  transfer.onlyResolve_ = true;
  const CURLcode code = transfer.run();
  if (transfer.permitted_.empty()) return transfer.connectionFailure(code);
  return transfer.permitted_;
}

Attempt<> Transfer::connect(const Target& target) {
  Transfer transfer(target);
  transfer.set(CURLOPT_CONNECT_ONLY, 1L);
  if (const CURLcode code = transfer.run(); code != CURLE_OK) return transfer.connectionFailure(code);
  return {};
}

void Transfer::useProxy(const Proxy& proxy) {
  set(CURLOPT_PROXY, proxy.address.hostAndPort().c_str());
  if (!proxy.credentials.empty()) set(CURLOPT_PROXYUSERPWD, proxy.credentials.c_str());
  set(CURLOPT_HTTPPROXYTUNNEL, 1L);
  set(CURLOPT_SUPPRESS_CONNECT_HEADERS, 1L);
  const Url destination{.host = target_.route.destination, .port = target_.url.port};
  connectTo_.reset(curl_slist_append(nullptr, ("::" + destination.hostAndPort()).c_str()));
  // Without the entry, the proxy would be asked for a name that it resolves unchecked.
  if (!connectTo_) throw std::bad_alloc();
  set(CURLOPT_CONNECT_TO, connectTo_.get());
}

long Transfer::number(CURLINFO info) const {
  long value = 0;
  curl_easy_getinfo(easy(), info, &value);
  return value;
}

curl_socket_t Transfer::onOpenSocket(void* self, curlsocktype /*purpose*/, curl_sockaddr* address) {
  auto& transfer = *static_cast<Transfer*>(self);
  return transfer.guarded(CURL_SOCKET_BAD, [&] { return transfer.openSocket(*address); });
}

// libcurl goes on to the host's next address when this refuses one.
curl_socket_t Transfer::openSocket(const curl_sockaddr& address) {
  if (atMostOnce_ && beganSending_) return CURL_SOCKET_BAD;
  std::array<char, NI_MAXHOST> ip{};
  getnameinfo(&address.addr, address.addrlen, ip.data(), ip.size(), nullptr, 0, NI_NUMERICHOST);
  if (!target_.route.proxy) {
    if (const Result<> verdict = target_.policy.check(target_.url, ip.data()); !verdict) {
      refusal_ = verdict.error();
      return CURL_SOCKET_BAD;
    }
  }
  permitted_.emplace_back(ip.data());
  phase_ = Phase::connecting;
  if (onlyResolve_) return CURL_SOCKET_BAD;
  const int opened = socket(address.family, address.socktype | SOCK_CLOEXEC, address.protocol);
  setsockopt(opened, IPPROTO_TCP, TCP_USER_TIMEOUT, &maxUnacknowledgedMs, sizeof maxUnacknowledgedMs);
  return opened;
}

CURLcode Transfer::onTlsContext(CURL* /*easy*/, void* context, void* self) {
  static_cast<Transfer*>(self)->phase_ = Phase::handshaking;
  configureTls(static_cast<ssl_ctx_st*>(context));
  useTrustedAuthorities(static_cast<ssl_ctx_st*>(context));
  return CURLE_OK;
}

int Transfer::onSending(void* self, char* /*peerIp*/, char* /*ownIp*/, int /*peerPort*/, int /*ownPort*/) {
  auto& transfer = *static_cast<Transfer*>(self);
  const bool isRepeat = std::exchange(transfer.beganSending_, true);
  return isRepeat && transfer.atMostOnce_ ? CURL_PREREQFUNC_ABORT : CURL_PREREQFUNC_OK;
}

CURLcode Transfer::run(const std::function<bool(std::string_view)>& read) {
  const Deadline& deadline = target_.deadline;
  if (const Result<> verdict = target_.policy.precheck(target_.url); !verdict) refusal_ = verdict.error();
  if (refusal_ || !deadline.check(target_.url)) return CURLE_COULDNT_CONNECT;

  const auto remove = [this](CURL* easy) { target_.loop.remove(easy); };
  std::unique_ptr<CURL, decltype(remove)> running(easy(), remove);
  const std::stop_callback onStop(deadline.stop, [this] {
    mailbox_->post("");
    mailbox_->wake();
  });
  target_.loop.add(easy(), *mailbox_);

  auto until = deadline.at;
  bool wantsMore = true;
  while (std::chrono::steady_clock::now() < until) {
    const Mailbox::Mail mail = mailbox_->collect(until);
    if (mail.outcome) std::ignore = running.release();
    if (deadline.stop.stop_requested()) break;
    if (wantsMore && !mail.bytes.empty() && !read(mail.bytes)) {
      wantsMore = false;
      until = std::chrono::steady_clock::now() + drainTime;
    }
    if (mail.outcome && exception_) std::rethrow_exception(exception_);
    if (mail.outcome) return *mail.outcome;
  }
  return CURLE_OPERATION_TIMEDOUT;
}

std::string Transfer::describeConnectFailure(CURLcode code) const {
  const auto error = static_cast<int>(number(CURLINFO_OS_ERRNO));
  std::string reason = error != 0 ? std::generic_category().message(error) : curl_easy_strerror(code);
  if (code == CURLE_OPERATION_TIMEDOUT) reason = "connection timed out";

  const std::optional<Proxy>& proxy = target_.route.proxy;
  if (const long status = number(CURLINFO_HTTP_CONNECTCODE); status >= 300) {
    reason = std::format("the proxy answered {}", status);
  } else if (proxy) {
    reason = std::format("the proxy {} cannot be reached ({})", proxy->address.hostAndPort(), reason);
  }
  return "Could not connect to " + target_.url.hostAndPort() + ": " + lowercase(reason) + ".";
}

std::string Transfer::describeTlsFailure(CURLcode code) const {
  std::string reason = errorText_.front() != 0 ? errorText_.data() : curl_easy_strerror(code);
  if (code == CURLE_PEER_FAILED_VERIFICATION) {
    // libcurl checks the name itself, and then leaves OpenSSL's verdict unset.
    const long verdict = number(CURLINFO_SSL_VERIFYRESULT);
    const long cause = verdict > X509_V_ERR_UNSPECIFIED ? verdict : X509_V_ERR_HOSTNAME_MISMATCH;
    reason = std::format("its certificate is refused ({})", X509_verify_cert_error_string(cause));
  }
  return "The TLS handshake with " + target_.url.authority() + " failed: " + reason + ".";
}

std::unexpected<Failure> Transfer::connectionFailure(CURLcode code) const {
  const Url& url = target_.url;
  const Attempt<> inTime = target_.deadline.check(url);
  if (!inTime && (inTime.error().code == Code::cancelled || phase_ == Phase::handshaking)) {
    return std::unexpected(inTime.error());
  }
  if (phase_ == Phase::handshaking) return upstreamFailure(Stage::tls, describeTlsFailure(code));
  if (phase_ == Phase::connecting || (target_.route.proxy && !refusal_)) {
    return upstreamFailure(Stage::connect, describeConnectFailure(code));
  }
  if (refusal_) return std::unexpected(Failure(*refusal_, Stage::address));
  return upstreamFailure(Stage::dns,
                         "Could not find the host " + url.host + (inTime ? "." : ": the lookup timed out."));
}

}  // namespace mcpstack::net
