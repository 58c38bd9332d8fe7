#include "native/net/http_client.h"

#include "native/base/clock.h"
#include "native/net/exchange.h"
#include "native/net/pool.h"
#include "native/net/proxy.h"

namespace mcpstack::net {
namespace {

constexpr int maxRedirects = 5;
// A write cannot be sent again, so it avoids a connection that the peer may be about to close. Node,
// Apache and uvicorn close one after 5 s.
constexpr std::chrono::seconds maxIdleForWrites(4);

bool onlyFetches(const Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

bool isRepeatable(const Request& request) {
  return request.repeatable.value_or(onlyFetches(request));
}

bool followsRedirect(const Request& request, int status) {
  // With these, the server says that it has not acted on the request.
  if (status == 307 || status == 308 || (status == 301 && onlyFetches(request))) return true;
  return isRepeatable(request) && (status == 303 || (status == 302 && onlyFetches(request)));
}

// Where a response leads, if it is a redirect that this request may follow.
Attempt<std::optional<Url>> redirectTarget(const Request& request, const Response& response) {
  const std::string_view location = headerValue(response.headers, "Location");
  if (location.empty() || !followsRedirect(request, response.status)) return std::nullopt;

  const Url& from = response.url;
  Result<Url> to = from.resolve(location);
  if (!to) {
    return upstreamFailure(Stage::upstream,
                           from.authority() + " redirected to an unusable address. " + to.error().message,
                           response.status);
  }
  const bool carriesData = !isRepeatable(request) || (!onlyFetches(request) && response.status != 303);
  if (carriesData && to->origin() != from.origin()) return std::nullopt;
  if (from.secure && !to->secure && !request.credentials.empty()) {
    return upstreamFailure(Stage::upstream,
                           from.authority() + " redirected a request with credentials from https to http.",
                           response.status);
  }
  return *std::move(to);
}

// The way to a host: straight to one of its addresses, or through the proxy.
struct Way {
  std::optional<Proxy> proxy;
  std::vector<std::string> destinations;

  static Attempt<Way> find(const Url& url, const AddressPolicy& policy, const Cutoff& cutoff) {
    auto proxy = Proxy::forUrl(url);
    if (!proxy) return upstreamFailure(Stage::connect, proxy.error().message);
    auto destinations = TRY(*proxy ? Proxy::destinations(url, policy, cutoff) : lookUp(url, policy, cutoff));
    return Way{*std::move(proxy), std::move(destinations)};
  }

  [[nodiscard]] Attempt<std::unique_ptr<Connection>> connect(const Url& url, const Cutoff& cutoff) const {
    return proxy ? proxy->tunnel(url, destinations, cutoff) : connectToAny(url, destinations, cutoff);
  }

  [[nodiscard]] std::string describe() const {
    return (proxy ? "The proxy is asked for " : "Resolved to ") + join(destinations, ", ") + ".";
  }
};

}  // namespace

struct HttpClient::State {
  AddressPolicy policy;
  // The policy never changes, so a connection that it permitted once needs no new lookup.
  Pool pool;

  Attempt<std::unique_ptr<Connection>> open(const Url& url, const Cutoff& cutoff) const {
    TRY(cutoff.check(url));
    const Way way = TRY(Way::find(url, policy, cutoff));
    std::unique_ptr<Connection> connection = TRY(way.connect(url, cutoff));
    if (url.secure) TRY(shakeHands(*connection, url, cutoff));
    return connection;
  }

  Attempt<Response> run(Exchange& exchange, const Url& url, bool repeatable, const Cutoff& cutoff) {
    const auto runOn = [&](std::unique_ptr<Connection> connection) {
      Attempt<Response> response = exchange.runOn(*connection);
      if (response && exchange.leftReusable()) pool.keep(url.origin(), std::move(connection));
      return response;
    };
    if (auto pooled = pool.take(url.origin(), repeatable ? Pool::maxIdle : maxIdleForWrites)) {
      Attempt<Response> response = runOn(std::move(pooled));
      if (!repeatable || !exchange.wentUnanswered()) return response;
    }
    return runOn(TRY(open(url, cutoff)));
  }
};

HttpClient::HttpClient(AddressPolicy policy) : state_(std::make_unique<State>(std::move(policy))) {}

HttpClient::~HttpClient() = default;

Attempt<Response> HttpClient::send(const Request& request, const BodyReader& reader) {
  const Cutoff cutoff(request.timeout, request.stop);
  Url url = request.url;
  bool withCredentials = true;
  // After a 303, the answer is fetched with GET.
  std::optional<Request> fetch;
  for (int redirects = 0; redirects <= maxRedirects; ++redirects) {
    const Request& current = fetch ? *fetch : request;
    Exchange exchange(current, url, cutoff, reader);
    TRY(exchange.prepare(withCredentials));
    Response response = TRY(state_->run(exchange, url, isRepeatable(current), cutoff));
    std::optional<Url> next = TRY(redirectTarget(current, response));
    if (!next) return response;
    if (response.status == 303 && !onlyFetches(current)) {
      fetch = request;
      fetch->method = "GET";
      fetch->body.clear();
    }
    withCredentials = withCredentials && next->origin() == url.origin();
    url = *std::move(next);
  }
  return upstreamFailure(Stage::upstream, request.url.authority() + " redirected more than " +
                                              std::to_string(maxRedirects) + " times.");
}

std::vector<ProbeStep> HttpClient::probe(const Url& url, std::chrono::milliseconds timeout) {
  const Cutoff cutoff(timeout);
  std::vector<ProbeStep> steps;
  Stopwatch stopwatch;
  const auto record = [&](Stage stage, const auto& outcome, const std::string& success) {
    steps.push_back({stage, outcome.has_value(), outcome ? success : outcome.error().message,
                     std::exchange(stopwatch, Stopwatch()).elapsedMs()});
    return outcome.has_value();
  };

  const auto way = Way::find(url, state_->policy, cutoff);
  if (!record(Stage::dns, way, way ? way->describe() : "")) return steps;
  const auto connection = way->connect(url, cutoff);
  if (record(Stage::connect, connection, "Connected to " + url.hostAndPort() + ".") && url.secure) {
    record(Stage::tls, shakeHands(**connection, url, cutoff),
           "The certificate is valid for " + url.host + ".");
  }
  return steps;
}

const AddressPolicy& HttpClient::policy() const {
  return state_->policy;
}

}  // namespace mcpstack::net
