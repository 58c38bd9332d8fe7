#include "native/server/app.h"

#include <format>
#include <future>

#include "native/access/origins.h"
#include "native/base/version.h"
#include "native/operations/planning.h"
#include "native/operations/rest.h"
#include "native/planner/planner.h"
#include "native/server/agent_endpoint.h"
#include "native/server/cors.h"
#include "native/server/mcp_endpoint.h"
#include "native/server/pages.h"
#include "native/server/responses.h"
#include "native/store/guard.h"

namespace mcpstack::server {
namespace {

// Shorter than the HTTP server waits, so that a cancelled call can still say so.
constexpr std::chrono::seconds upstreamDrainTime{3};
constexpr int maxRunsPerCaller = 8;
constexpr std::size_t maxAnonymousBodyBytes = std::size_t{1} << 20;

Result<std::optional<net::Url>> parsePublicUrl(const std::optional<std::string>& text) {
  if (!text) return std::nullopt;
  const auto url = net::Url::parse(*text);
  if (!url || url->path != "/" || !url->query.empty()) {
    return invalid(
        std::format("--public-url must be an origin such as https://mcp.example.com, not {}.", quote(*text)));
  }
  return *url;
}

Result<> checkContactUrl(const std::optional<std::string>& url) {
  if (!url) return {};
  const bool isLink = net::Url::parse(*url) || (url->starts_with("mailto:") && url->contains('@'));
  if (isLink && !url->contains(' ')) return {};
  return invalid(
      std::format("--support-contact must be a web address or a mailto: link, not {}.", quote(*url)));
}

std::string localUrl(const std::string& host, int port) {
  const bool everywhere = host == "0.0.0.0" || host == "::";
  return net::Url{.host = everywhere ? "localhost" : host, .port = port}.origin();
}

}  // namespace

// What can fail to be had.
struct App::Resources {
  models::Catalog catalog;
  net::AddressPolicy policy;
  std::optional<net::Url> publicUrl;
  std::vector<std::string> supportOrigins;
  std::unique_ptr<docs::Library> library;
  std::unique_ptr<http::Server> http;
  std::unique_ptr<DataFolder> data;
  std::optional<appauth::SigningKey> signingKey;
  std::string url;
};

Result<std::unique_ptr<App>> App::open(const Options& options, std::optional<views::Demo> demo) {
  Resources resources;
  resources.catalog = TRY(
      models::Catalog::open(options.model, TRY(models::readSettings(options.model, options.modelSettings))));
  resources.policy = TRY(net::AddressPolicy::allowing(options.allowedUpstreams));
  resources.publicUrl = TRY(parsePublicUrl(options.publicUrl));
  resources.supportOrigins = TRY(access::readOrigins(options.support.origins));
  TRY(checkContactUrl(options.support.contactUrl));
  resources.library = TRY(docs::Library::open(options.docsFolder, options.docsUrl));

  // No request is read before start(), by when this is set.
  const auto self = std::make_shared<const App*>();
  resources.http = TRY(http::Server::listen(
      {.host = options.host, .port = options.port, .bodyLimit = [self](const http::Request& request) {
         return (*self)->bodyLimit(request);
       }}));
  resources.data = TRY(DataFolder::open(options.dataFolder));
  resources.signingKey =
      TRY(appauth::loadSigningKey(resources.data->database(), resources.data->secretBox()));
  resources.url =
      resources.publicUrl ? resources.publicUrl->origin() : localUrl(options.host, resources.http->port());

  std::unique_ptr<App> app(new App(options, std::move(resources), std::move(demo)));
  *self = app.get();
  return app;
}

App::App(const Options& options, Resources resources, std::optional<views::Demo> demo)
    : data_(std::move(resources.data)),
      planner_(planner::makePlanner()),
      models_(*planner_, std::move(resources.catalog),
              {data_->database(), operations::toMicros(options.support.monthlyBudgetUsd), systemTime}),
      upstreams_(resources.policy, data_->secretBox(),
                 store::findSetting(data_->database().read(), "installationId").value(),
                 {resources.url, resources.signingKey.value(), systemTime}),
      logger_(data_->database()),
      gateway_(data_->database(), upstreams_, logger_, systemTime),
      library_(std::move(resources.library)),
      docs_(*library_),
      registry_(
          {data_->database(), gateway_, upstreams_, logger_, systemTime,
           views::Instance{std::string(productVersion()), options.model, std::move(demo), models_.names()}}),
      runtime_({data_->database(), gateway_, models_, systemTime},
               {.maxRunsPerCaller = options.rateLimit == 0 ? 0 : maxRunsPerCaller,
                .support = {options.support.name, options.support.contactUrl,
                            options.docsFolder ? std::nullopt : std::optional("/sign-in")}}),
      doorman_(data_->database(),
               {.publicUrl = resources.publicUrl,
                .installationId = upstreams_.installationId(),
                .rateLimit = options.rateLimit,
                .trustedProxies = options.trustedProxies,
                .supportOrigins = resources.supportOrigins},
               std::make_unique<appauth::Verifier>(resources.policy, data_->secretBox()), systemTime),
      rest_(registry_, doorman_, options.rateLimit != 0),
      oauth_(data_->database(), doorman_, options.rateLimit, systemTime),
      http_(std::move(resources.http)),
      url_(resources.url) {
  gateway_.addBuiltIn(store::operationsServerId, registry_);
  gateway_.addBuiltIn(store::docsServerId, docs_);
}

App::~App() {
  runtime_.shutDown();
  const auto drained = std::async(std::launch::async, [this] { http_->stop(); });
  if (drained.wait_for(upstreamDrainTime) == std::future_status::timeout) doorman_.cancelRequests();
}

void App::start() {
  http_->start([this](const http::Request& request) {
    Result<http::Response> served = store::guarded([&] { return route(request); });
    http::Response response = served ? *std::move(served) : errorResponse(served.error());
    response.headers.emplace_back("X-Content-Type-Options", "nosniff");
    if (isEmbeddable(request.path)) allowAnyOrigin(response);
    return response;
  });
}

Result<http::Response> App::route(const http::Request& request) {
  const std::string_view path = request.path;
  // A load balancer's probe may name any host.
  if (path == "/healthz") return jsonResponse(Json::object({{"status", "ok"}}));
  if (request.method == "OPTIONS" && isEmbeddable(path)) return preflightResponse();
  // An upstream may know this server by a name of its private network.
  if (path == appauth::jwksPath) return jsonResponse(upstreams_.authGateway().publicKeySet());
  TRY(doorman_.checkHost(request));

  if (constexpr std::string_view mcpPrefix = "/mcp/"; path.starts_with(mcpPrefix)) {
    std::string_view id = path.substr(mcpPrefix.size());
    if (id.ends_with('/')) id.remove_suffix(1);
    return handleMcpRequest(gateway_, doorman_, oauth_, request, percentDecode(id));
  }
  if (OAuthEndpoint::serves(path)) return oauth_.handle(request);
  if (path.starts_with(operations::apiPrefix)) {
    const std::string_view rest = path.substr(operations::apiPrefix.size());
    if (auto response = AgentEndpoint{data_->database(), runtime_, doorman_}.handle(request, rest))
      return *std::move(response);
    return rest_.handle(request, rest);
  }
  return handlePageRequest(doorman_, *library_, request);
}

// Only someone who is signed in can make the server hold a spec's worth of memory.
std::size_t App::bodyLimit(const http::Request& request) const {
  const auto length = parseInteger(headerValue(request.headers, "Content-Length"));
  const bool isSmall =
      request.method == "GET" || (length && std::cmp_less_equal(*length, maxAnonymousBodyBytes));
  return !isSmall && doorman_.hasValidToken(request) ? http::ServerOptions().maxBodyBytes
                                                     : maxAnonymousBodyBytes;
}

}  // namespace mcpstack::server
