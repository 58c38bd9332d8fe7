// All use of CLI11, which is slow to compile.
#include <CLI/CLI.hpp>

#include "native/base/version.h"
#include "native/cli/command.h"
#include "native/cli/terminal.h"
#include "native/operations/registry.h"

namespace mcpstack::cli {
namespace {

const CLI::App& deepestCommand(const CLI::App& app) {
  const auto chosen = app.get_subcommands();
  return chosen.empty() ? app : deepestCommand(*chosen.front());
}

std::string commandPath(const CLI::App& app) {
  return app.get_parent() ? commandPath(*app.get_parent()) + " " + app.get_name() : app.get_name();
}

std::expected<void, int> parseFlags(CLI::App& app, Arguments arguments) {
  try {
    // CLI11 takes a vector in reverse.
    app.parse(std::vector<std::string>(arguments.rbegin(), arguments.rend()));
    return {};
  } catch (const CLI::Success& helpOrVersion) {
    return std::unexpected(app.exit(helpOrVersion));
  } catch (const CLI::ParseError& error) {
    const int status = reportFailure({Code::invalid_argument, error.what()});
    std::cerr << "See `" << commandPath(deepestCommand(app)) << " --help`.\n";
    return std::unexpected(status);
  }
}

std::string placeholderOf(JsonView schema) {
  std::vector<std::string_view> choices;
  for (const JsonView choice : schema["enum"].items())
    choices.push_back(choice.string());
  if (!choices.empty()) return join(choices, "|");
  const std::string_view type = schema["type"].string();
  if (type == "boolean") return "true|false";
  return type == "integer" || type == "number" ? "NUMBER" : "TEXT";
}

void addField(CLI::App& app, Field& field) {
  using enum Field::Kind;
  const std::string flag = "--" + field.name;
  if (field.kind == secret) {
    const std::string note =
        "The " + replaceAll(field.name, "-", " ") + " is asked for, or read as a line of standard input.";
    if (field.required || !field.member.empty()) {
      app.footer(app.get_footer() + note + "\n");
    } else {
      app.add_flag_callback(flag, [&field] { field.values = {"ask"}; }, note)->disable_flag_override();
    }
    return;
  }
  if (field.kind == toggle) {
    const auto keep = [&field](std::int64_t count) { field.values = {count > 0 ? "true" : "false"}; };
    app.add_flag_function(flag, keep, field.help);
    return;
  }

  const auto keep = [&field](const CLI::results_t& values) {
    field.values = values;
    return true;
  };
  CLI::Option* option = app.add_option(field.kind == positional ? field.name : flag, keep, field.help);
  option->type_name(placeholderOf(field.schema))->required(field.required);
  if (field.kind == list) option->take_all()->description(field.help + " Repeat it for each.");
  if (field.kind == longText) {
    app.add_option(flag + "-file", field.file, "The same from a file, or with -, from standard input.")
        ->type_name("FILE")
        ->excludes(option);
  }
}

void addClientFlags(CLI::App& app, Command& command) {
  app.add_option("--url", command.url, "The server. Defaults to MCPSTACK_URL, then the saved login's.")
      ->type_name("URL");
  app.add_flag("--json", command.json, "Print JSON, for scripts.");
}

// Its description is the list of its commands.
CLI::App& groupFor(CLI::App& app, const std::string& noun, const std::string& verb) {
  CLI::App* group = app.get_subcommand_no_throw(noun);
  if (!group) return *app.add_subcommand(noun, verb)->group("Commands for a running server");
  return *group->description(group->get_description() + ", " + verb);
}

void addOperation(CLI::App& app, Command& command, const operations::Operation& operation) {
  const auto words = split(operation.spec.command, ' ');
  const std::string verb(words.back());
  CLI::App& group = groupFor(app, std::string(words.front()), verb);
  CLI::App& leaf = *group.add_subcommand(verb, std::string(operation.spec.summary))->group("Commands");

  // Flags are added only to the command that is chosen.
  leaf.preparse_callback([&](std::size_t /*remaining*/) {
    command.run = runOperation;
    command.operation = &operation;
    command.fields = fieldsOf(operation);
    for (Field& field : command.fields)
      addField(leaf, field);
    if (operation.inputSchema["properties"]["cursor"].exists()) {
      leaf.add_flag("--all", command.allPages, "Fetch every page.");
    }
    if (operation.writes) leaf.add_flag("--dry-run", command.dryRun, "Show what would change, and stop.");
    if (needsConfirmation(operation)) leaf.add_flag("-y,--yes", command.confirmed, "Do not ask first.");
    addClientFlags(leaf, command);
  });
}

void addEvalFlags(CLI::App& app, eval::Options& options) {
  app.add_option("cases", options.file, "A file with one JSON case a line, or - for standard input.")
      ->type_name("FILE")
      ->required();
  app.add_option("--agent", options.agent, "The agent for cases that name none. Defaults to the operator.")
      ->type_name("ID");
  app.add_option("--as", options.user, "The user for cases that name none. Defaults to you.")
      ->type_name("EMAIL");
  app.add_option("--model", options.model, "One of the server's models, in place of the agent's.");
  app.add_option("--spec", options.specUrl, "What {spec} stands for in the cases.")->type_name("URL");
  app.add_option("--pass-share", options.passShare, "The share of cases that must pass. Defaults to 1.")
      ->type_name("NUMBER")
      ->check(CLI::Range(0.0, 1.0));
  app.footer("Other users' passwords are asked for, or read from MCPSTACK_EVAL_PASSWORD.");
}

void addOwnCommands(CLI::App& app, Command& command) {
  const auto add = [&](const char* name, const char* summary, Result<int> (*run)(const Command&)) {
    return app.add_subcommand(name, summary)->group("Commands")->callback([&command, run] {
      command.run = run;
    });
  };
  // Listed for help. main starts it without coming here.
  add("serve", "Runs the server.", nullptr);

  CLI::App* login = add("login", "Signs in to a server, and saves the session.", logIn);
  login->add_option("email,--email", command.email, "The account's email.");
  login->footer("The password is asked for, or read as a line of standard input.");
  addClientFlags(*login, command);
  add("logout", "Ends the saved session.", logOut);

  CLI::App* reset =
      add("reset-password", "Prints a password-reset link, from the server's own files.", resetPassword);
  reset->add_option("email", command.email, "The account's email.")->required();
  reset->add_option("--data", command.dataFolder, "The server's data folder.")->type_name("DIR");
  reset->add_option("--url", command.url, "The address to put in the link.")->type_name("URL");
  CLI::App* cases =
      add("eval", "Puts a file of cases to an agent, and scores it. Approves nothing.", evaluate);
  addEvalFlags(*cases, command.eval);
  addClientFlags(*cases, command);
  add("openapi", "Prints the REST API's OpenAPI description.", printOpenApi);
}

void addSupportFlags(CLI::App& app, server::Options& options) {
  app.option_defaults()->group("Docs and the support widget");
  CLI::Option* folder =
      app.add_option("--docs", options.docsFolder, "Folder of Markdown or MDX to answer from")
          ->type_name("DIR");
  app.add_option("--docs-url", options.docsUrl, "Where that folder is published; citations point there")
      ->type_name("URL")
      ->needs(folder);
  app.add_option("--support-name", options.support.name, "The widget's name")->type_name("NAME");
  app.add_option("--support-origin", options.support.origins, "Another origin that may carry the widget")
      ->type_name("ORIGIN")
      ->default_str("");
  app.add_option("--support-contact", options.support.contactUrl, "Link offered when the docs have no answer")
      ->type_name("URL");
  app.add_option("--support-budget", options.support.monthlyBudgetUsd, "Most US dollars it may spend a month")
      ->type_name("USD")
      ->check(CLI::Range(0.0, 1e6));
}

}  // namespace

std::expected<Command, int> parseCommand(Arguments arguments) {
  Command command;
  CLI::App app("Runs and manages MCP Stack.", "mcpstack");
  app.require_subcommand(0, 1);
  app.set_version_flag("--version", "mcpstack " + std::string(productVersion()),
                       "Print the version and exit");
  addClientFlags(app, command);
  addOwnCommands(app, command);
  for (const operations::Operation& operation : operations::allOperations()) {
    if (!operation.spec.command.empty()) addOperation(app, command, operation);
  }
  app.footer("Sign in with `mcpstack login`, or set MCPSTACK_TOKEN to an API key.");

  TRY(parseFlags(app, arguments));
  if (command.run) return command;
  std::cerr << app.help();
  return std::unexpected(2);
}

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
    app.add_option("--trusted-proxies", options.trustedProxies,
                   "Proxies in front that add to X-Forwarded-For")
        ->type_name("N");
  }
  app.add_option("--model", options.model, "Default model: planner, openai:NAME or anthropic:NAME");
  std::string modelsFile;
  app.add_option("--models", modelsFile, "JSON file of the models that agents may use, with their prices")
      ->type_name("FILE");
  app.add_option("--allow-upstream", options.allowedUpstreams,
                 "A private address that specs and tools may reach")
      ->type_name("HOST:PORT")
      ->default_str("");
  app.add_option("--rate-limit", options.rateLimit, "Requests a minute per caller; 0 turns such limits off")
      ->check(CLI::Range(0, 1'000'000));
  addSupportFlags(app, options);

  TRY(parseFlags(app, arguments));
  if (modelsFile.empty()) return options;
  const Result<std::string> settings = readTextFile(modelsFile);
  if (!settings) return std::unexpected(report(settings.error()));
  options.modelSettings = *settings;
  return options;
}

}  // namespace mcpstack::cli
