#include "native/cli/serve.h"

#include <csignal>
#include <iostream>

#include "native/operations/accounts.h"
#include "native/server/app.h"
#include "native/store/guard.h"

namespace mcpstack::cli {
namespace {

sigset_t shutdownSignals() {
  sigset_t signals;
  sigemptyset(&signals);
  sigaddset(&signals, SIGINT);
  sigaddset(&signals, SIGTERM);
  return signals;
}

Result<> runServer(const server::Options& options) {
  const auto app = TRY(server::App::open(options));
  const auto setup =
      operations::issueSetupLink(app->registry().services().database, app->url(), systemTime());
  app->start();

  std::cout << "MCP Stack is running at " << app->url() << '\n';
  if (setup) {
    std::cout << "\nCreate the owner with this link. It works once, within a day:\n\n  " << setup->url
              << '\n';
  }
  std::cout << std::flush;
  waitForShutdown();
  return {};
}

}  // namespace

int runServeCommand(const ServeCommand& command, Arguments arguments,
                    Result<> (*run)(const server::Options&)) {
  const auto options = parseServeFlags(command, arguments);
  if (!options) return options.error();

  // Before any thread starts, so that they all leave the signals to waitForShutdown.
  const sigset_t signals = shutdownSignals();
  pthread_sigmask(SIG_BLOCK, &signals, nullptr);
  const Result<> outcome = store::guarded([&] { return run(*options); });
  return outcome ? 0 : report(outcome.error());
}

void waitForShutdown() {
  const sigset_t signals = shutdownSignals();
  int received = 0;
  sigwait(&signals, &received);
  pthread_sigmask(SIG_UNBLOCK, &signals, nullptr);
}

int report(const Error& error) {
  std::cerr << "error: " << error.message << '\n';
  return 1;
}

int serve(Arguments arguments) {
  return runServeCommand({"mcpstack serve", "Runs the MCP Stack server."}, arguments, runServer);
}

}  // namespace mcpstack::cli
