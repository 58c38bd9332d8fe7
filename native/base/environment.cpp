#include "native/base/environment.h"

#include <cstring>
#include <format>
#include <fstream>

#include "shared/core/text.h"

namespace mcpstack {

std::string environmentValue(const std::string& name) {
  const char* value = std::getenv(name.c_str());
  return std::string(value != nullptr ? trim(value) : "");
}

Result<std::string> secretValue(const std::string& name) {
  std::string value = environmentValue(name);
  const std::string path = environmentValue(name + "_FILE");
  if (path.empty()) return value;
  if (!value.empty()) return invalid(std::format("Set {0} or {0}_FILE, not both.", name));

  // The path stays out of these messages, as it may be the secret itself, put in the wrong variable.
  constexpr std::streamsize maxSecretBytes = 16 << 10;
  std::string text(maxSecretBytes, '\0');
  std::ifstream file(path, std::ios::binary);
  if (file.read(text.data(), maxSecretBytes)) {
    return invalid(std::format("The file that {}_FILE names is too long for a secret.", name));
  }
  if (!file.eof()) {
    return invalid(std::format("Cannot read the file that {}_FILE names: {}.", name, std::strerror(errno)));
  }
  text.resize(static_cast<std::size_t>(file.gcount()));

  constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
  if (text.starts_with(byteOrderMark)) text.erase(0, byteOrderMark.size());
  const std::string_view secret = trim(text);
  if (secret.empty() || secret.contains('\n') || !isUtf8(secret)) {
    return invalid(std::format("The file that {}_FILE names must hold one line of UTF-8 text.", name));
  }
  return std::string(secret);
}

}  // namespace mcpstack
