#pragma once

#include <filesystem>
#include <optional>
#include <string>
#include <vector>

namespace mcpstack::server {

// The public support widget.
struct SupportOptions {
  // Defaults to the agent's own name.
  std::optional<std::string> name;
  // Other origins whose pages may carry the widget, such as "https://docs.example.com".
  std::vector<std::string> origins;
  // Offered when the docs have no answer: a web address or a mailto: link.
  std::optional<std::string> contactUrl;
  double monthlyBudgetUsd = 20;
};

struct Options {
  std::string host = "127.0.0.1";
  int port = 8700;
  std::filesystem::path dataFolder = "mcpstack-data";
  // The address that users reach the server at, if that is a name or goes through a proxy.
  std::optional<std::string> publicUrl;
  // How many proxies stand in front of the server and add to X-Forwarded-For.
  std::size_t trustedProxies = 0;
  std::string model = "planner";
  // The text of the --models file.
  std::string modelSettings = "{}";
  std::vector<std::string> allowedUpstreams;
  // Requests a minute from one caller. 0 turns every limit per caller off.
  int rateLimit = 1200;
  // Markdown that replaces the product's docs on the docs site and in the support widget.
  std::optional<std::filesystem::path> docsFolder;
  // Where that folder is already published. Citations point there.
  std::optional<std::string> docsUrl;
  SupportOptions support;
};

}  // namespace mcpstack::server
