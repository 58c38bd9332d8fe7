#pragma once

#include <span>

#include "native/server/options.h"
#include "shared/core/result.h"

// This file has what `mcpstack serve` and the demo have in common.
namespace mcpstack::cli {

using Arguments = std::span<const char* const>;

struct ServeCommand {
  std::string name;
  std::string description;
  server::Options defaults;
  bool loopbackOnly = false;
};

// Parses the arguments that follow the command's name. If they ask for help or have a mistake, this prints
// that and returns an exit status instead.
std::expected<server::Options, int> parseServeFlags(const ServeCommand& command, Arguments arguments);

// Parses the flags, and calls `run`, which should end with waitForShutdown. Gives an exit status.
int runServeCommand(const ServeCommand& command, Arguments arguments,
                    Result<> (*run)(const server::Options&));
// Blocks until SIGINT or SIGTERM. A second signal ends the process at once.
void waitForShutdown();

// Prints the error, and gives an exit status.
int reportServeFailure(const Error& error);

int serve(Arguments arguments);

}  // namespace mcpstack::cli
