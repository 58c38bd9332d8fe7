#pragma once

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
  double passShare = 1;
};

}  // namespace mcpstack::cli::eval
