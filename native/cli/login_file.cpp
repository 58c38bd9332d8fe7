#include "native/cli/login_file.h"

#include <sys/stat.h>

#include <cstring>
#include <filesystem>
#include <fstream>

#include "native/base/environment.h"
#include "shared/core/text.h"

namespace mcpstack::cli {
namespace {

Result<std::filesystem::path> loginPath() {
  std::filesystem::path folder = environmentValue("XDG_CONFIG_HOME");
  if (!folder.is_absolute()) folder = std::filesystem::path(environmentValue("HOME")) / ".config";
  if (!folder.is_absolute()) return invalid("Set HOME or XDG_CONFIG_HOME, to say where the login is kept.");
  return folder / "mcpstack" / "login.json";
}

std::unexpected<Error> loginFileError(const std::filesystem::path& path, const std::string& cause) {
  return fail(Code::internal, "Cannot write " + path.string() + ": " + cause + ".");
}

}  // namespace

std::optional<Login> loadLogin() {
  const auto path = loginPath();
  std::string text;
  if (path) std::getline(std::ifstream(*path), text, '\0');
  const auto saved = Json::parse(text);
  if (!saved || !(*saved)["url"].isString()) return std::nullopt;
  return fromJson<Login>(*saved);
}

Result<> saveLogin(const Login& login) {
  const std::filesystem::path path = TRY(loginPath());
  umask(S_IRWXG | S_IRWXO);
  std::error_code error;
  std::filesystem::create_directories(path.parent_path(), error);
  if (error) return loginFileError(path, error.message());

  // An existing file is removed first, since it would keep its permissions.
  TRY(forgetLogin());
  std::ofstream file(path);
  file << toJson(login).dump() << '\n' << std::flush;
  if (!file) return loginFileError(path, std::strerror(errno));
  return {};
}

Result<> forgetLogin() {
  const std::filesystem::path path = TRY(loginPath());
  std::error_code error;
  std::filesystem::remove(path, error);
  if (error) return loginFileError(path, error.message());
  return {};
}

}  // namespace mcpstack::cli
