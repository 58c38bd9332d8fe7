#include "native/server/admission/doorman.h"

#include <climits>
#include <format>

#include "native/access/visitors.h"
#include "native/gateway/upstreams.h"
#include "native/operations/accounts/sessions.h"
#include "native/store/engine/read_scope.h"

namespace mcpstack::server {
namespace {

constexpr std::string_view sessionCookieName = "mcpstack_session";
constexpr std::string_view csrfHeader = "X-MCPStack-Request";
constexpr std::string_view organizationHeader = "X-MCPStack-Organization";
constexpr std::string_view appTokenHeader = "X-MCPStack-App-Token";
// All visitors from one origin together may send as much as this many callers.
constexpr int callersPerOrigin = 10;

std::string directOrigin(const http::Request& request) {
  return (request.secure ? "https://" : "http://") + lowercase(headerValue(request.headers, "Host"));
}

Result<access::Caller> refuseRelayed(Result<access::Caller> caller) {
  if (!caller || !caller->route.relayed) return caller;
  return fail(Code::permission_denied,
              "MCP Stack's own API cannot be reached through one of its hosted servers.");
}

// A browser's tabs share one session, so each names the organization that it shows.
Result<> chooseOrganization(access::Caller& caller, const http::Request& request) {
  const std::string_view chosen = headerValue(request.headers, organizationHeader);
  if (chosen.empty()) return {};
  TRY(caller.requireSignedIn());
  if (!caller.principal.roleIn(chosen)) {
    return fail(Code::not_found, "You are not a member of this organization.");
  }
  caller.organizationId = chosen;
  return {};
}

}  // namespace

std::string_view bearerToken(const http::Request& request) {
  constexpr std::string_view scheme = "Bearer ";
  const std::string_view value = headerValue(request.headers, "Authorization");
  return equalsIgnoringCase(value.substr(0, scheme.size()), scheme) ? trim(value.substr(scheme.size())) : "";
}

std::string_view cookieValue(const http::Request& request, std::string_view name) {
  for (const std::string_view cookie : split(headerValue(request.headers, "Cookie"), ';')) {
    const std::size_t equals = cookie.find('=');
    if (equals != std::string_view::npos && trim(cookie.substr(0, equals)) == name) {
      return trim(cookie.substr(equals + 1));
    }
  }
  return "";
}

Doorman::Doorman(store::Database& database, DoormanSettings settings,
                 std::unique_ptr<appauth::Verifier> verifier, Clock clock)
    : database_(database),
      settings_(std::move(settings)),
      verifier_(std::move(verifier)),
      limiter_(settings_.rateLimit, "requests"),
      originLimiter_(std::min(settings_.rateLimit, INT_MAX / callersPerOrigin) * callersPerOrigin,
                     "requests from one site"),
      clock_(std::move(clock)) {}

Result<> Doorman::checkHost(const http::Request& request) const {
  const std::string_view host = headerValue(request.headers, "Host");
  const auto url = net::Url::parse(directOrigin(request));
  if (url && host.find_first_of("/?#@\\ ") == std::string_view::npos) {
    const auto isHostOf = [&](const std::optional<net::Url>& own) { return own && own->host == url->host; };
    if (url->host == "localhost" || net::IpAddress::parse(url->host) || isHostOf(settings_.publicUrl) ||
        isHostOf(settings_.dashboardUrl)) {
      return {};
    }
  }
  return fail(Code::permission_denied,
              std::format("This server does not answer to the host {}. To use a name, set {}.", quote(host),
                          settings_.dashboardUrl ? "--public-url or --dashboard-url" : "--public-url"));
}

bool Doorman::isOwnOrigin(const http::Request& request, std::string_view page) const {
  return page == directOrigin(request) || page == origin(request) ||
         (settings_.dashboardUrl && page == settings_.dashboardUrl->origin());
}

Result<> Doorman::checkOrigin(const http::Request& request) const {
  const std::string_view page = headerValue(request.headers, "Origin");
  if (page.empty() || isOwnOrigin(request, page)) return {};
  return fail(Code::permission_denied,
              std::format("Requests from pages of {} are not allowed.", quote(page)));
}

std::string Doorman::origin(const http::Request& request) const {
  return settings_.publicUrl ? settings_.publicUrl->origin() : directOrigin(request);
}

std::string Doorman::addressOf(const http::Request& request) const {
  return networkOf(settings_.proxies.clientOf(request));
}

void Doorman::noteRequest(access::Caller& caller, const http::Request& request) const {
  caller.request.id = request.id;
  caller.request.origin = origin(request);
  caller.request.peer = addressOf(request);
  caller.limits.stop = shutdown_.get_token();
  caller.route.relayed = headerValue(request.headers, gateway::relayHeader) == settings_.installationId;
}

Result<access::Caller> Doorman::admit(const http::Request& request, std::string_view token) {
  TRY(checkOrigin(request));
  const store::ReadScope scope(database_);
  Result<access::Caller> caller =
      token.empty() ? access::Caller{} : access::authenticate(database_.read(), token, clock_());
  TRY(limiter_.take(caller && !token.empty() ? caller->principal.id : addressOf(request)));
  if (caller) noteRequest(*caller, request);
  return caller;
}

Result<access::Caller> Doorman::admitToApi(const http::Request& request) {
  std::string_view token = bearerToken(request);
  if (token.empty()) {
    token = cookieValue(request, sessionCookieName);
    // Another site's page cannot add a header without our consent.
    if (!token.empty() && request.method != "GET" && headerValue(request.headers, csrfHeader).empty()) {
      return fail(Code::permission_denied,
                  std::format("A request that uses the cookie needs the header {}.", csrfHeader));
    }
  }
  access::Caller caller = TRY(refuseRelayed(admit(request, token)));
  if (caller.token.audience) {
    return fail(Code::unauthenticated, "A Gateway grant is good only for its MCP endpoint.");
  }
  TRY(chooseOrganization(caller, request));
  return caller;
}

Result<access::Caller> Doorman::admitToMcp(const http::Request& request) {
  access::Caller caller = TRY(admit(request, bearerToken(request)));
  caller.route.via = store::Via::mcp;
  return caller;
}

Result<access::Caller> Doorman::admitToAgent(const http::Request& request, const std::string& agentId) {
  const bool isSupport = agentId == store::supportAgentId;
  if (!isSupport && !access::isEmbedKey(bearerToken(request))) {
    if (bearerToken(request).empty() && !checkOrigin(request)) {
      return fail(Code::unauthenticated, "A page of another site needs the agent's embed key as apiKey.");
    }
    access::Caller member = TRY(admitToApi(request));
    TRY(member.requireSignedIn());
    return member;
  }

  Result<access::Caller> caller =
      isSupport ? identifySupportVisitor(request) : identifyVisitor(request, agentId);
  const bool verified = caller && caller->visitor->subject;
  TRY(limiter_.take(verified ? caller->principal.id : addressOf(request)));
  if (!caller) return caller;
  // Counted apart, so that anonymous traffic cannot lock an app's users out.
  const std::string site = std::format("{} {} {}", agentId, verified, headerValue(request.headers, "Origin"));
  TRY(originLimiter_.take(site));
  noteRequest(*caller, request);
  return refuseRelayed(std::move(caller));
}

Result<access::Caller> Doorman::identifySupportVisitor(const http::Request& request) const {
  const std::string_view page = headerValue(request.headers, "Origin");
  if (!checkOrigin(request) && !std::ranges::contains(settings_.supportOrigins, page)) {
    return fail(Code::permission_denied,
                std::format("The support widget is not allowed on {}. Start the server with "
                            "--support-origin for that origin.",
                            quote(page)));
  }
  return access::supportVisitor(database_.read());
}

Result<access::Caller> Doorman::identifyVisitor(const http::Request& request, const std::string& agentId) {
  const store::Agent agent = TRY(access::findEmbeddedAgent(database_.read(), agentId, bearerToken(request)));
  // Browsers name no origin in a GET to the page's own.
  const std::string_view page = headerValue(request.headers, "Origin");
  const bool isOwnPage = page.empty() ? headerValue(request.headers, "Sec-Fetch-Site") == "same-origin"
                                      : isOwnOrigin(request, page);
  if (!isOwnPage) TRY(access::checkPageOrigin(agent, page));

  const std::string_view appToken = headerValue(request.headers, appTokenHeader);
  return appToken.empty() ? access::anonymousVisitor(agent) : verifier_->identify(agent, appToken, clock_());
}

Result<> Doorman::admitMoreRequests(const access::Caller& caller, int count) {
  return limiter_.take(caller.limitKey(), count);
}

Result<access::Caller> Doorman::admitAnyone(const http::Request& request) {
  return refuseRelayed(admit(request, ""));
}

bool Doorman::hasValidToken(const http::Request& request) const {
  std::string_view token = bearerToken(request);
  if (token.empty()) token = cookieValue(request, sessionCookieName);
  return access::authenticate(database_.read(), token, clock_()).has_value();
}

std::string Doorman::sessionCookie(const http::Request& request, std::string_view token) const {
  const auto lifetime = token.empty() ? std::chrono::seconds(0) : operations::sessionLifetime;
  return cookie(request, sessionCookieName, token, lifetime);
}

std::string Doorman::cookie(const http::Request& request, std::string_view name, std::string_view value,
                            std::chrono::seconds lifetime) const {
  const std::optional<net::Url>& url = settings_.dashboardUrl ? settings_.dashboardUrl : settings_.publicUrl;
  const bool secure = request.secure ||
                      (url && url->secure && headerValue(request.headers, "Origin") != directOrigin(request));
  return std::format("{}={}; Path=/; Max-Age={}; HttpOnly; SameSite=Lax{}", name, value, lifetime.count(),
                     secure ? "; Secure" : "");
}

}  // namespace mcpstack::server
