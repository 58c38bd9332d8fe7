#include <CLI/CLI.hpp>

#include "native/cli/serve.h"

namespace mcpstack::cli {

std::expected<server::Options, int> parseServeFlags(const ServeCommand& command, Arguments arguments) {
  server::Options options = command.defaults;
  CLI::App app(command.description, command.name);
  app.option_defaults()->always_capture_default();

  app.add_option("--port", options.port, "Port to listen on")->check(CLI::Range(1, 65535));
  app.add_option("--data", options.dataFolder, "Folder for the database and its key")->type_name("DIR");
  if (!command.loopbackOnly) {
    app.add_option("--host", options.host, "Address to listen on")->type_name("ADDRESS");
    app.add_option("--public-url", options.publicUrl, "Address that users reach the server at")
        ->type_name("URL");
  }
  app.add_option("--model", options.model, "planner, or openai:NAME with OPENAI_API_KEY and OPENAI_BASE_URL");
  app.add_option("--allow-upstream", options.allowedUpstreams,
                 "A private address that specs and tools may reach")
      ->type_name("HOST:PORT")
      ->default_str("");
  app.add_option("--rate-limit", options.rateLimit, "Requests a minute per caller; 0 turns such limits off")
      ->check(CLI::Range(0, 1'000'000));

  try {
    // CLI11 takes a vector in reverse.
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
  } catch (const CLI::ParseError& error) {
    return std::unexpected(app.exit(error) == 0 ? 0 : 2);
  }
  return options;
}

}  // namespace mcpstack::cli
