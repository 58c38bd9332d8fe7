#include "native/server/app.h"

#include <format>

#include "native/base/version.h"
#include "native/operations/common/money.h"
#include "native/operations/framework/rest.h"
#include "native/planner/planner.h"
#include "native/server/admission/cors.h"
#include "native/server/endpoints/agent_endpoint.h"
#include "native/server/endpoints/mcp_endpoint.h"
#include "native/server/endpoints/pages.h"
#include "native/server/endpoints/responses.h"
#include "native/server/lifecycle/housekeeping.h"
#include "native/server/monitoring/access_log.h"
#include "native/store/engine/guard.h"
#include "native/store/maintenance/anonymous_storage.h"
#include "native/store/tables/settings.h"

namespace mcpstack::server {
namespace {

// For what was cancelled at shutdown to say so.
constexpr std::chrono::seconds farewellTime{2};
constexpr std::size_t maxAnonymousBodyBytes = std::size_t{1} << 20;

net::Url localUrl(const std::string& host, int port, bool secure) {
  const bool everywhere = host == "0.0.0.0" || host == "::";
  return {.secure = secure, .host = everywhere ? "localhost" : host, .port = port};
}

// Calls may take half of the connections, one server half of those, and one caller a quarter of a server's.
gateway::ConcurrencyLimits callLimitsOf(const Options& options, const http::Server& port) {
  const int total = static_cast<int>(port.maxConnections() / 2);
  const int perServer = std::min(options.maxCallsPerServer, total / 2);
  return {total, perServer, options.rateLimit == 0 ? 0 : std::max(1, perServer / 4)};
}

// 0 if the folder is gone.
std::uintmax_t freeBytesAt(const std::filesystem::path& folder) {
  std::error_code error;
  const std::uintmax_t bytes = std::filesystem::space(folder, error).available;
  return error ? 0 : bytes;
}

// What the work in progress needs in order to finish, and what a browser needs in order to read a refusal.
bool servesWhileDraining(const http::Request& request, Area area) {
  if (area == Area::chat) return request.method == "OPTIONS" || !request.path.ends_with("/ag-ui");
  return request.path == appauth::jwksPath || request.path == metricsPath;
}

}  // namespace

// What can fail to be had.
struct App::Resources {
  models::ModelFlags models;
  NetworkSettings network;
  std::unique_ptr<docs::Library> library;
  std::unique_ptr<http::Server> http;
  std::unique_ptr<http::Server> publicHttp;
  std::unique_ptr<DataFolder> data;
  // The issuer of the AuthGateway's tokens.
  std::string url;
};

Result<std::unique_ptr<App>> App::open(const Options& options, std::optional<views::Demo> demo) {
  Resources resources;
  const std::string flagModel = options.model.value_or(std::string(models::plannerName));
  resources.models = {options.model, TRY(models::readSettings(flagModel, options.modelSettings))};
  resources.network = TRY(NetworkSettings::read(options));
  NetworkSettings& network = resources.network;
  resources.library = TRY(docs::Library::open(options.docsFolder, options.docsUrl));

  // No request is read before start(), by when this is set.
  const auto self = std::make_shared<App*>();
  http::ServerOptions port = portOptions(network, self);
  if (options.rateLimit != 0)
    port.clientAt = std::bind_front(&TrustedProxies::directClientAt, network.proxies);
  port.host = options.host;
  port.port = options.port;
  resources.http = TRY(http::Server::listen(port));
  const net::Url local = localUrl(options.host, resources.http->port(), network.tls != nullptr);
  if (options.publicPort) {
    port.host = options.publicHost;
    port.port = *options.publicPort;
    resources.publicHttp = TRY(http::Server::listen(port));
    if (!network.dashboardUrl) network.dashboardUrl = local;
  }
  resources.data = TRY(DataFolder::open(options.dataFolder));
  resources.url = network.publicUrl.value_or(local).origin();

  std::unique_ptr<App> app(new App(options, std::move(resources), std::move(demo)));
  *self = app.get();
  return app;
}

http::ServerOptions App::portOptions(const NetworkSettings& network, const std::shared_ptr<App*>& self) {
  return {.healthPath = std::string(healthPath),
          .bodyLimit = [self](const http::Request& request) { return (*self)->bodyLimit(request); },
          .tls = network.tls,
          .beforeSending =
              [self](const http::Request& request, http::Response& response) {
                addSecurityHeaders(response, (*self)->insistsOnTls(request));
              },
          .afterSending =
              [self](const http::Request& request, int status, std::chrono::microseconds duration) {
                (*self)->metrics_.record(request, status, duration);
                logRequest(request, (*self)->network_.proxies, status, duration);
              }};
}

App::App(const Options& options, Resources resources, std::optional<views::Demo> demo)
    : options_(options),
      network_(std::move(resources.network)),
      data_(std::move(resources.data)),
      planner_(planner::makePlanner()),
      catalog_(data_->database(), data_->secretBox(), std::move(resources.models)),
      budgets_(data_->database(), operations::toMicros(options.support.monthlyBudgetUsd), systemTime),
      models_(*planner_, catalog_, budgets_),
      upstreams_(network_.policy, data_->secretBox(),
                 store::findSetting(data_->database().read(), "installationId").value(),
                 {resources.url, data_->database(), data_->secretBox(), systemTime}),
      logger_(data_->database()),
      gateway_(data_->database(), upstreams_, logger_, systemTime, callLimitsOf(options, *resources.http)),
      library_(std::move(resources.library)),
      docs_(*library_),
      registry_({data_->database(), gateway_, upstreams_, logger_, catalog_, systemTime,
                 views::Instance{.version = std::string(productVersion()),
                                 .demo = std::move(demo),
                                 .publicUrl = network_.publicUrl.transform(&net::Url::origin),
                                 .dashboardUrl = network_.dashboardUrl.transform(&net::Url::origin)},
                 [this](const std::string& threadId) { return runtime_.hasLiveRun(threadId); }}),
      runtime_({data_->database(), gateway_, models_, systemTime},
               {.maxRunsPerCaller = options.rateLimit == 0 ? 0 : options.maxRunsPerCaller,
                .support = {options.support.name, options.support.contactUrl,
                            options.docsFolder ? std::nullopt : std::optional("/sign-in"),
                            options.docsUrl.value_or("")}}),
      doorman_(data_->database(),
               {.publicUrl = network_.publicUrl,
                .dashboardUrl = network_.dashboardUrl,
                .installationId = upstreams_.installationId(),
                .rateLimit = options.rateLimit,
                .proxies = network_.proxies,
                .supportOrigins = network_.supportOrigins},
               std::make_unique<appauth::Verifier>(network_.policy, data_->secretBox()), systemTime),
      rest_(registry_, doorman_, pending_),
      oauth_(data_->database(), doorman_, options.rateLimit, systemTime),
      metrics_(network_.metricsToken),
      writeCheck_(data_->database()),
      http_(std::move(resources.http)),
      publicHttp_(std::move(resources.publicHttp)),
      url_(network_.dashboardUrl ? network_.dashboardUrl->origin() : resources.url) {
  gateway_.addBuiltIn(store::operationsServerId, registry_);
  gateway_.addBuiltIn(store::docsServerId, docs_);
  store::setAnonymousLimit(data_->database(), options.anonymousStorageMebibytes);
}

App::~App() {
  draining_ = true;
  if (housekeeping_.joinable()) log::info("Shutting down.");
  housekeeping_.request_stop();
  waitUntilIdle(std::chrono::seconds(options_.drainSeconds));
  if (const std::size_t runs = runtime_.runsInProgress(), requests = load().requests; runs + requests > 0) {
    log::warning(std::format("Out of time to finish: cancelling {} runs and {} requests.", runs, requests));
  }
  doorman_.cancelRequests();
  runtime_.shutDown();
  waitUntilIdle(farewellTime);
  const std::jthread other([this] {
    if (publicHttp_) publicHttp_->stop();
  });
  http_->stop();
}

void App::waitUntilIdle(std::chrono::seconds timeout) {
  const auto deadline = std::chrono::steady_clock::now() + timeout;
  while ((load().requests > 0 || runtime_.runsInProgress() > 0) &&
         std::chrono::steady_clock::now() < deadline) {
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
}

http::Load App::load() const {
  const http::Load first = http_->load();
  const http::Load second = publicHttp_ ? publicHttp_->load() : http::Load{};
  return {first.connections + second.connections, first.requests + second.requests};
}

void App::start() {
  housekeeping_ = startHousekeeping(data_->database(), {options_.keepLogsDays, options_.keepThreadsDays,
                                                        options_.keepAnonymousThreadsDays});
  if (publicHttp_) publicHttp_->start([this](const http::Request& request) { return answer(request, true); });
  http_->start([this](const http::Request& request) { return answer(request, false); });
}

http::Response App::answer(const http::Request& request, bool onPublicPort) {
  Result<http::Response> served = store::guarded([&]() -> Result<http::Response> {
    if (onPublicPort) TRY(checkPublic(request));
    return route(request);
  });
  http::Response response = served ? *std::move(served) : errorResponse(served.error());
  if (draining_ && response.status == 503) response.headers.emplace_back("Retry-After", "5");
  if (areaOf(request.path) == Area::chat) allowAnyOrigin(response);
  return response;
}

// Browsers would apply it to every port of localhost, for a year.
bool App::insistsOnTls(const http::Request& request) const {
  const std::optional<net::Url>& url = network_.publicUrl;
  if (!request.secure && !(url && url->secure)) return false;
  return !headerValue(request.headers, "Host").starts_with("localhost");
}

Result<http::Response> App::monitor(const http::Request& request) {
  if (request.path == metricsPath) {
    TRY(metrics_.admit(request));
    return metrics_.report({.load = load(),
                            .runs = runtime_.runsInProgress(),
                            .databaseBytes = store::databaseBytes(data_->database().read()),
                            .anonymousBytes = store::anonymousBytes(data_->database().read()),
                            .databaseWritable = writeCheck_.run().has_value(),
                            .diskFreeBytes = freeBytesAt(options_.dataFolder)});
  }
  // The plain check leaves writes out: reads and hosted MCP work without them, and a restart frees no space.
  if (request.path == writeHealthPath) TRY(writeCheck_.run());
  return jsonResponse(Json::object({{"status", "ok"}}));
}

Result<http::Response> App::route(const http::Request& request) {
  const std::string_view path = request.path;
  const Area area = areaOf(path);
  if (draining_ && !servesWhileDraining(request, area)) {
    return fail(Code::unavailable, "The server is shutting down. Try again shortly.");
  }
  // A probe or a scraper may name any host.
  if (area == Area::monitoring) return monitor(request);
  if (area == Area::chat && request.method == "OPTIONS") return preflightResponse();
  // An upstream may know this server by a name of its private network.
  if (path == appauth::jwksPath) return jsonResponse(upstreams_.authGateway().publicKeySet());
  TRY(doorman_.checkHost(request));

  if (area == Area::mcp) {
    return McpEndpoint{data_->database(), gateway_, doorman_, oauth_, pending_}.handle(request);
  }
  if (area == Area::oauth) return oauth_.handle(request);
  if (area == Area::pages) return handlePageRequest(doorman_, *library_, request);
  const std::string_view apiPath = path.substr(operations::apiPrefix.size());
  if (area == Area::api) return rest_.handle(request, apiPath);
  return AgentEndpoint{data_->database(), runtime_, doorman_}.handle(request, apiPath);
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
