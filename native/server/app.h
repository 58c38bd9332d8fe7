#pragma once

#include "native/agent/runtime.h"
#include "native/gateway/docs_server.h"
#include "native/server/data_folder.h"
#include "native/server/oauth_endpoint.h"
#include "native/server/options.h"
#include "native/server/rest_endpoint.h"

namespace mcpstack::server {

// The whole server: every part, wired together, behind one port.
class App {
 public:
  // Checks the options and binds the port before it touches the data folder. Requests wait until start().
  static Result<std::unique_ptr<App>> open(const Options& options,
                                           std::optional<views::Demo> demo = std::nullopt);
  // Cancels runs, lets requests finish, and flushes the request log.
  ~App();

  void start();

  // The address to show to whoever started it.
  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] const operations::Registry& registry() const { return registry_; }

 private:
  struct Resources;
  App(const Options& options, Resources resources, std::optional<views::Demo> demo);

  Result<http::Response> route(const http::Request& request);
  [[nodiscard]] std::size_t bodyLimit(const http::Request& request) const;

  std::unique_ptr<DataFolder> data_;
  std::unique_ptr<models::Model> planner_;
  models::Service models_;
  gateway::Upstreams upstreams_;
  gateway::RequestLogger logger_;
  gateway::Gateway gateway_;
  std::unique_ptr<docs::Library> library_;
  gateway::DocsServer docs_;
  operations::Registry registry_;
  agent::Runtime runtime_;
  Doorman doorman_;
  RestEndpoint rest_;
  OAuthEndpoint oauth_;
  std::unique_ptr<http::Server> http_;
  std::string url_;
};

}  // namespace mcpstack::server
