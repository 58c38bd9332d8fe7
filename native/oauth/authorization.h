#pragma once

#include "native/oauth/resources.h"
#include "native/store/tables/oauth_clients.h"
#include "shared/core/text.h"

namespace mcpstack::oauth {

// The way back to a client: an address that it has registered.
struct Callback {
  store::OAuthClient client;
  std::string redirectUri;
  std::string state;
  std::string issuer;

  [[nodiscard]] std::string urlWith(QueryParameters outcome) const;
  [[nodiscard]] std::string urlFor(const Refusal& refusal) const;
};

// What a client asks a person for. Nothing is stored until they allow it: each step reads the query anew.
struct Authorization {
  Callback callback;
  Resource resource;
  std::string codeChallenge;
};

Answer<Authorization> readAuthorization(const store::Sql& sql, std::string_view query,
                                        const std::string& origin);

// Where the authorization endpoint sends the browser. A refusal is for showing to the person.
Answer<std::string> beginAuthorization(const store::Sql& sql, const std::string& query,
                                       const std::string& origin);

}  // namespace mcpstack::oauth
