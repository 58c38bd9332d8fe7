#pragma once

#include "shared/core/codec.h"

// The session that `mcpstack login` keeps, in a file that only its owner can read.
namespace mcpstack::cli {

struct Login {
  std::string url;
  std::string token;
  JSON_FIELDS(url, token)
};

std::optional<Login> loadLogin();
Result<> saveLogin(const Login& login);
Result<> forgetLogin();

}  // namespace mcpstack::cli
