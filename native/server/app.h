#pragma once

#include "native/server/routing/dispatcher.h"

namespace mcpstack::server {

// The whole server, from start to shutdown. Services holds its parts, and routes.cpp lists its endpoints.
class App {
 public:
  // Checks the options and binds the ports before it touches the data folder. Requests wait until start().
  static Result<std::unique_ptr<App>> open(const Options& options,
                                           std::optional<views::Demo> demo = std::nullopt);
  // Refuses new work, gives what is in progress its time to finish, cancels the rest, and flushes the
  // request log.
  ~App();

  void start();

  // Returns the dashboard's address.
  [[nodiscard]] const std::string& url() const { return url_; }
  [[nodiscard]] const operations::Registry& registry() const { return services_.registry; }

 private:
  App(const Options& options, std::unique_ptr<Listeners> listeners, ServiceInputs inputs);

  std::unique_ptr<Listeners> listeners_;
  Services services_;
  Dispatcher dispatcher_;
  std::string url_;
  std::jthread housekeeping_;
};

}  // namespace mcpstack::server
