#include "native/cli/command.h"

int main(int count, char** values) {
  const mcpstack::cli::Arguments arguments(values + 1, values + count);
  if (!arguments.empty() && std::string_view(arguments.front()) == "serve") {
    return mcpstack::cli::serve(arguments.subspan(1));
  }
  return mcpstack::cli::runCommand(arguments);
}
