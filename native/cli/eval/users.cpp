#include "native/cli/eval/users.h"

#include <format>

#include "native/access/origins.h"
#include "native/access/visitors.h"
#include "native/base/environment.h"
#include "native/cli/eval/app_tokens.h"
#include "native/cli/rest_client.h"
#include "native/cli/terminal.h"
#include "shared/core/text.h"

namespace mcpstack::cli::eval {
namespace {

constexpr std::string_view anonymousUser = "anonymous";

}  // namespace

Users::~Users() {
  if (options_.embedKey) return;
  for (const auto& [email, member] : known_) {
    std::ignore = RestClient(member.login).call("signOut", Json::object());
  }
}

Result<Identity*> Users::identify(const std::string& name, std::string_view agentId) {
  if (agentId == store::supportAgentId || (name.empty() && !options_.embedKey)) return &own_;
  if (agentId == store::operatorAgentId && options_.embedKey) {
    return invalid("An embed key belongs to one of your own agents. Name it with --agent.");
  }
  if (!known_.contains(name)) {
    Identity user = TRY(options_.embedKey ? visitAs(name) : signIn(name));
    known_.emplace(name, std::move(user));
  }
  return &known_.at(name);
}

Result<Identity> Users::signIn(const std::string& email) const {
  if (email == anonymousUser) return invalid("An anonymous visitor needs --embed-key and --origin.");
  std::string password = TRY(secretValue("MCPSTACK_EVAL_PASSWORD"));
  if (password.empty()) {
    if (!inputIsTerminal()) {
      return invalid("For a member, set MCPSTACK_EVAL_PASSWORD. For a user of your app, give --embed-key.");
    }
    password = TRY(askSecret("password of " + printable(email)));
  }
  const std::string& url = own_.login.url;
  const Json session =
      TRY(RestClient({url}).call("signIn", Json::object({{"email", email}, {"password", password}})));
  return Identity{{url, session["token"].copyString()}};
}

Result<Identity> Users::visitAs(const std::string& name) const {
  // Any other key would be taken for a member's, and the cases would pass as the wrong user.
  if (!access::isEmbedKey(*options_.embedKey)) {
    return invalid("--embed-key is not an embed key. Copy it from the agent's Embed page.");
  }
  if (name.empty()) {
    return invalid(std::format(R"(Name a user of your app, or {}, with "as" or --as.)", anonymousUser));
  }
  Identity visitor{.login = {own_.login.url, *options_.embedKey}};
  visitor.origin = TRY(access::readOrigins({options_.origin})).front();
  if (name == anonymousUser) return visitor;

  for (const auto& [other, identity] : known_) {
    if (options_.tokenCommand.empty() && tokenVariableOf(other) == tokenVariableOf(name)) {
      return invalid(std::format("{} is the token of {} already. Rename one of the two users.",
                                 tokenVariableOf(name), quote(other)));
    }
  }
  const auto obtain = [name, command = options_.tokenCommand] { return obtainAppToken(name, command); };
  visitor.appToken = TRY(obtain());
  if (!options_.tokenCommand.empty()) visitor.renewAppToken = obtain;
  return visitor;
}

}  // namespace mcpstack::cli::eval
