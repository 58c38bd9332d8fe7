#include "native/cli/eval/app_tokens.h"

#include <sys/wait.h>

#include <cstdio>
#include <cstring>
#include <format>

#include "native/base/environment.h"
#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

constexpr std::size_t maxAppTokenBytes = 16 << 10;

Result<std::string> tokenFromEnvironment(const std::string& user) {
  const std::string variable = tokenVariableOf(user);
  std::string token = TRY(secretValue(variable));
  if (token.empty()) return invalid(std::format("Set {} to their JWT, or give --token-command.", variable));
  return token;
}

Result<std::string> tokenFromCommand(const std::string& user, const std::string& command) {
  // The name comes from a file of cases, so the shell must not read it as code.
  const std::string script = std::format("export MCPSTACK_EVAL_USER='{}'; exec </dev/null; {}",
                                         replaceAll(user, "'", R"('\'')"), command);
  FILE* pipe = popen(script.c_str(), "r");
  if (pipe == nullptr) return invalid(std::format("Cannot run --token-command: {}.", std::strerror(errno)));
  std::string output(maxAppTokenBytes, '\0');
  output.resize(std::fread(output.data(), 1, output.size(), pipe));
  const int status = pclose(pipe);

  if (output.size() == maxAppTokenBytes) return invalid("--token-command printed too much for a JWT.");
  if (!WIFEXITED(status)) return invalid("--token-command was ended by a signal.");
  if (WEXITSTATUS(status) != 0) {
    return invalid(std::format("--token-command ended with status {}.", WEXITSTATUS(status)));
  }
  // Without this, the case would run as an anonymous visitor.
  if (trim(output).empty()) return invalid("--token-command printed nothing.");
  return std::string(trim(output));
}

bool hasFormOfJwt(std::string_view token) {
  const std::vector<std::string_view> parts = split(token, '.');
  return parts.size() == 3 && std::ranges::all_of(parts, isPlainName);
}

}  // namespace

std::string tokenVariableOf(std::string_view user) {
  std::string name = "MCPSTACK_APP_TOKEN_";
  for (const unsigned char character : user) {
    name += std::isalnum(character) != 0 ? static_cast<char>(std::toupper(character)) : '_';
  }
  return name;
}

Result<std::string> obtainAppToken(const std::string& user, const std::string& command) {
  std::string token = TRY(command.empty() ? tokenFromEnvironment(user) : tokenFromCommand(user, command));
  if (hasFormOfJwt(token)) return token;
  return invalid(std::format(R"({} must give a signed JWT alone, without quotes, JSON or "Bearer".)",
                             command.empty() ? tokenVariableOf(user) : "--token-command"));
}

}  // namespace mcpstack::cli::eval
