#pragma once

#include <map>

#include "native/cli/eval/agent_client.h"
#include "native/cli/eval/options.h"

namespace mcpstack::cli::eval {

// Signs in the users that cases run as: an app's users if there is an embed key, and otherwise members. The
// destructor ends the sessions that were started.
class Users {
 public:
  Users(Login own, const Options& options) : own_{std::move(own)}, options_(options) {}
  Users(const Users&) = delete;
  Users& operator=(const Users&) = delete;
  ~Users();

  // An empty name stands for whoever runs the command. The identity lasts as long as this object.
  Result<Identity*> identify(const std::string& name, std::string_view agentId);

 private:
  [[nodiscard]] Result<Identity> signIn(const std::string& email) const;
  [[nodiscard]] Result<Identity> visitAs(const std::string& name) const;

  Identity own_;
  const Options& options_;
  std::map<std::string, Identity> known_;
};

}  // namespace mcpstack::cli::eval
