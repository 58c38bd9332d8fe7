#pragma once

#include "native/agent/runtime.h"
#include "native/gateway/docs_server.h"
#include "native/server/endpoints/oauth_endpoint.h"
#include "native/server/endpoints/rest_endpoint.h"
#include "native/server/lifecycle/data_folder.h"
#include "native/server/lifecycle/network_settings.h"
#include "native/server/monitoring/metrics.h"
#include "native/server/monitoring/write_check.h"
#include "native/server/options.h"

namespace mcpstack::server {

// The whole server: every part, wired together.
class App {
 public:
  // Checks the options and binds the ports before it touches the data folder. Requests wait until start().
  static Result<std::unique_ptr<App>> open(const Options& options,
                                           std::optional<views::Demo> demo = std::nullopt);
  // Refuses new work, gives what is in progress its time to finish, cancels the rest, and flushes the
  // request log.
  ~App();

  void start();

  // The dashboard's address.
  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] const operations::Registry& registry() const { return registry_; }

 private:
  struct Resources;
  App(const Options& options, Resources resources, std::optional<views::Demo> demo);

  static http::ServerOptions portOptions(const NetworkSettings& network, const std::shared_ptr<App*>& self);

  http::Response answer(const http::Request& request, bool onPublicPort);
  Result<http::Response> route(const http::Request& request);
  Result<http::Response> monitor(const http::Request& request);
  [[nodiscard]] bool insistsOnTls(const http::Request& request) const;
  [[nodiscard]] http::Load load() const;
  void waitUntilIdle(std::chrono::seconds timeout);
  [[nodiscard]] std::size_t bodyLimit(const http::Request& request) const;

  Options options_;
  NetworkSettings network_;
  std::unique_ptr<DataFolder> data_;
  std::unique_ptr<models::Model> planner_;
  models::Catalog catalog_;
  models::Budgets budgets_;
  models::Service models_;
  gateway::Upstreams upstreams_;
  gateway::RequestLogger logger_;
  gateway::Gateway gateway_;
  std::unique_ptr<docs::Library> library_;
  gateway::DocsServer docs_;
  operations::Registry registry_;
  agent::Runtime runtime_;
  Doorman doorman_;
  PendingRequests pending_;
  RestEndpoint rest_;
  OAuthEndpoint oauth_;
  Metrics metrics_;
  WriteCheck writeCheck_;
  std::atomic<bool> draining_ = false;
  std::unique_ptr<http::Server> http_;
  std::unique_ptr<http::Server> publicHttp_;
  std::string url_;
  std::jthread housekeeping_;
};

}  // namespace mcpstack::server
