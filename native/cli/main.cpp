#include <iostream>

#include "native/cli/serve.h"
#include "native/operations/rest.h"

int main(int count, char** values) {
  const mcpstack::cli::Arguments arguments(values, static_cast<std::size_t>(count));
  const std::string_view command = count > 1 ? arguments[1] : "";
  if (command == "serve") return mcpstack::cli::serve(arguments.subspan(2));
  if (command == "openapi") {
    std::cout << mcpstack::operations::describeRestApi().dump() << '\n';
    return 0;
  }
  std::cerr << "Usage: mcpstack serve [flags] | mcpstack openapi\n";
  return 2;
}
