#include "native/net/http_client.h"

#include <span>

#include "native/base/clock.h"
#include "native/net/handle_pool.h"

namespace mcpstack::net {
namespace {

constexpr int maxRedirects = 5;

bool onlyFetches(const Request& request) {
  return request.method == "GET" || request.method == "HEAD";
}

bool followsRedirect(const Request& request, int status) {
  // With these statuses, the server says that it has not acted on the request.
  if (status == 307 || status == 308 || (status == 301 && onlyFetches(request))) return true;
  return request.isRepeatable() && (status == 303 || (status == 302 && onlyFetches(request)));
}

// Returns where a response leads, if it is a redirect that this request may follow.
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
  const bool carriesData = !request.isRepeatable() || (!onlyFetches(request) && response.status != 303);
  if (carriesData && to->origin() != from.origin()) return std::nullopt;
  if (from.secure && !to->secure && !request.credentials.empty()) {
    return upstreamFailure(Stage::upstream,
                           from.authority() + " redirected a request with credentials from https to http.",
                           response.status);
  }
  return *std::move(to);
}

Request redirectedRequest(Request request, Url target, int status) {
  if (status == 303 && !onlyFetches(request)) {
    request.method = "GET";
    request.body.clear();
  }
  if (target.origin() != request.url.origin()) {
    request.credentials.clear();
    std::erase_if(request.headers, [](const auto& header) {
      return equalsIgnoringCase(header.first, "Authorization") || equalsIgnoringCase(header.first, "Cookie");
    });
  }
  request.url = std::move(target);
  return request;
}

// Returns the routes to try in turn. A proxy is given addresses that were resolved and checked here, so that
// its own DNS cannot lead around the policy. Only a host that may have any address is given by name.
Attempt<std::vector<Route>> routesTo(const Url& url, const AddressPolicy& policy, CurlHandle& handle,
                                     const Deadline& deadline) {
  const auto proxy = proxyFor(url);
  if (!proxy) return upstreamFailure(Stage::connect, proxy.error().message);
  if (!*proxy) return std::vector{Route{}};
  if (policy.allowsAnyAddressOf(url)) return std::vector{Route{*proxy, url.host}};

  std::vector<Route> routes;
  const auto addresses = TRY(handle.resolve({url, policy, deadline}));
  routes.reserve(addresses.size());
  for (const std::string& address : addresses) {
    routes.push_back({*proxy, address});
  }
  return routes;
}

// Calls `attempt` with each route until one connects.
auto overFirstRoute(const std::vector<Route>& routes, const auto& attempt) {
  for (const Route& route : std::span(routes).first(routes.size() - 1)) {
    auto outcome = attempt(route);
    if (outcome || outcome.error().stage != Stage::connect) return outcome;
  }
  return attempt(routes.back());
}

}  // namespace

bool Request::isRepeatable() const {
  return repeatable.value_or(onlyFetches(*this));
}

struct HttpClient::State {
  AddressPolicy policy;
  // The policy never changes, so a connection that it permitted once may be used again.
  HandlePool pool;

  Attempt<Response> sendOnce(const Request& request, const Deadline& deadline, const BodyReader& reader) {
    std::string origin = request.url.origin();
    CurlHandle handle = pool.take(origin);
    const auto routes = TRY(routesTo(request.url, policy, handle, deadline));
    Attempt<Response> response = overFirstRoute(routes, [&](const Route& route) {
      return handle.send({request.url, policy, deadline, route}, request, reader);
    });
    if (handle.isReusable()) pool.keep(std::move(origin), std::move(handle));
    return response;
  }
};

HttpClient::HttpClient(AddressPolicy policy) : state_(std::make_unique<State>(std::move(policy))) {}

HttpClient::~HttpClient() = default;

Attempt<Response> HttpClient::send(const Request& request, const BodyReader& reader) {
  const Deadline deadline(request.timeout, request.stop);
  std::optional<Request> redirected;
  for (int redirects = 0; redirects <= maxRedirects; ++redirects) {
    const Request& current = redirected ? *redirected : request;
    Response response = TRY(state_->sendOnce(current, deadline, reader));
    std::optional<Url> target = TRY(redirectTarget(current, response));
    if (!target) return response;
    redirected = redirectedRequest(current, *std::move(target), response.status);
  }
  return upstreamFailure(Stage::upstream, request.url.authority() + " redirected more than " +
                                              std::to_string(maxRedirects) + " times.");
}

std::vector<ProbeStep> HttpClient::probe(const Url& url, std::chrono::milliseconds timeout) {
  const Deadline deadline(timeout);
  std::vector<ProbeStep> steps;
  Stopwatch stopwatch;
  const auto record = [&](Stage stage, const auto& outcome, const std::string& success) {
    steps.push_back({stage, outcome.has_value(), outcome ? success : outcome.error().message,
                     std::exchange(stopwatch, Stopwatch()).elapsedMs()});
    return outcome.has_value();
  };

  const AddressPolicy& policy = state_->policy;
  CurlHandle handle;
  const auto routes = routesTo(url, policy, handle, deadline);
  if (!routes || routes->front().proxy) {
    if (!record(Stage::dns, routes,
                routes ? "The proxy is asked for " + routes->front().destination + "." : ""))
      return steps;
  } else {
    const auto addresses = handle.resolve({url, policy, deadline});
    if (!record(Stage::dns, addresses, addresses ? "Resolved to " + join(*addresses, ", ") + "." : "")) {
      return steps;
    }
  }

  const auto connectTo = [&](const Url& target) {
    return overFirstRoute(
        *routes, [&](const Route& route) { return CurlHandle().connect({target, policy, deadline, route}); });
  };
  const Url withoutTls{.host = url.host, .port = url.port};
  if (record(Stage::connect, connectTo(withoutTls), "Connected to " + url.hostAndPort() + ".") &&
      url.secure) {
    record(Stage::tls, connectTo(url), "The certificate is valid for " + url.host + ".");
  }
  return steps;
}

const AddressPolicy& HttpClient::policy() const {
  return state_->policy;
}

}  // namespace mcpstack::net
