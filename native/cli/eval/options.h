#pragma once

#include <optional>
#include <string>

namespace mcpstack::cli::eval {

struct Options {
  std::string file;
  // The agent and the user apply to cases that name none.
  std::string agent = "agt_operator";
  std::string user;
  // An empty model stands for each agent's own.
  std::string model;
  std::string specUrl;
  // The embed key, the origin and the token command are for running as the users of an app.
  std::optional<std::string> embedKey;
  std::string origin;
  std::string tokenCommand;
  std::optional<std::string> pageFile;
  double passShare = 1;
};

}  // namespace mcpstack::cli::eval
