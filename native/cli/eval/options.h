#pragma once

#include <optional>
#include <string>

namespace mcpstack::cli::eval {

struct Options {
  std::string file;
  // These two are for cases that name none.
  std::string agent = "agt_operator";
  std::string user;
  // Empty for each agent's own.
  std::string model;
  std::string specUrl;
  // These three are for the users of an app.
  std::optional<std::string> embedKey;
  std::string origin;
  std::string tokenCommand;
  std::optional<std::string> pageFile;
  double passShare = 1;
};

}  // namespace mcpstack::cli::eval
