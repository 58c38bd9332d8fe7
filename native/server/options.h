#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mcpstack::server {

struct Options {
  std::string host = "127.0.0.1";
  int port = 8700;
  std::filesystem::path dataFolder = "mcpstack-data";
  // The address that users reach the server at, if that is a name or goes through a proxy.
  std::optional<std::string> publicUrl;
  std::string model = "planner";
  std::vector<std::string> allowedUpstreams;
  // Requests a minute from one caller. 0 turns every limit per caller off.
  int rateLimit = 1200;
};

}  // namespace mcpstack::server
