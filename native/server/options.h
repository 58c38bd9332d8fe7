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
  // A second port, for only what the public needs. publicUrl is then its address, and dashboardUrl the
  // first's.
  std::optional<int> publicPort;
  std::string publicHost = "127.0.0.1";
  std::optional<std::string> dashboardUrl;
  // PEM files. With them, every port speaks TLS.
  std::optional<std::string> tlsCertificate;
  std::optional<std::string> tlsKey;
  // The addresses and ranges whose X-Forwarded-For is believed.
  std::vector<std::string> trustedProxies;
  // More authorities for outbound calls to trust.
  std::optional<std::string> caFile;
  // It wins over the default that is chosen on the Models page.
  std::optional<std::string> model;
  // The text of the --models file.
  std::string modelSettings = "{}";
  std::vector<std::string> allowedUpstreams;
  // Requests a minute from one caller. 0 turns every limit per caller off, except those on passwords.
  int rateLimit = 1200;
  // These two count what is in progress at once. A whole office or backend may be one caller.
  int maxRunsPerCaller = 100;
  int maxCallsPerServer = 512;
  // Markdown that replaces the product's docs on the docs site and in the support widget.
  std::optional<std::filesystem::path> docsFolder;
  // Where that folder is already published. Citations point there.
  std::optional<std::string> docsUrl;
  SupportOptions support;

  // 0 is forever. No chart looks back further than 30 days, but people return to old conversations.
  int keepLogsDays = 90;
  int keepThreadsDays = 0;
  int keepAnonymousThreadsDays = 0;
  // What is kept for good of all anonymous visitors together. 0 is no limit.
  int anonymousStorageMebibytes = 1024;
  // How long runs and calls in progress get to finish at shutdown.
  int drainSeconds = 20;
  std::string logLevel = "info";
  // Created at start, unless the installation has a user.
  std::optional<std::string> ownerEmail;
  std::optional<std::string> organizationName;
};

}  // namespace mcpstack::server
