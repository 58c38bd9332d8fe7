#pragma once

#include <span>

#include "native/server/options.h"
#include "shared/core/result.h"

// What `mcpstack serve` and the demo have in common.
namespace mcpstack::cli {

using Arguments = std::span<const char* const>;

struct ServeCommand {
  std::string name;
  std::string description;
  server::Options defaults;
  bool loopbackOnly = false;
};

// The arguments follow the command's name. After help or a mistake, which it prints, it gives an exit status.
std::expected<server::Options, int> parseServeFlags(const ServeCommand& command, Arguments arguments);

// Parses the flags, and calls `run`, which should end with waitForShutdown. Gives an exit status.
int runServeCommand(const ServeCommand& command, Arguments arguments,
                    Result<> (*run)(const server::Options&));
// Returns at SIGINT or SIGTERM. A second one ends the process at once.
void waitForShutdown();

// Prints the error, and gives an exit status.
int report(const Error& error);

int serve(Arguments arguments);

}  // namespace mcpstack::cli
