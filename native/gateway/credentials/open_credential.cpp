#include "native/gateway/credentials.h"

#include "native/base/redaction.h"

namespace mcpstack::gateway {
namespace {

using enum store::CredentialKind;

// Anything shorter would match ordinary text.
constexpr std::size_t shortestSecret = 6;

bool isHeaderName(std::string_view name) {
  constexpr std::array reserved{"host",         "content-length", "transfer-encoding",
                                "content-type", "connection",     "x-mcpstack-relay"};
  return isPlainName(name) && !std::ranges::contains(reserved, lowercase(name));
}

bool isWord(std::string_view text) {
  return isShortSecret(text) &&
         lowercase(text).find_first_not_of("abcdefghijklmnopqrstuvwxyz") == std::string::npos;
}

std::string bindingOf(const std::string& serverId, const net::Url& address) {
  return serverId + ' ' + address.origin();
}

std::string valueForHeader(const Credential& credential) {
  if (credential.kind == auth_gateway) return "";
  if (credential.kind == basic) {
    return "Basic " + encodeBase64(*credential.username + ':' + *credential.value);
  }
  // A pasted token often comes with a line break, or with its scheme.
  const std::string_view value = trim(*credential.value);
  if (credential.kind == header || lowercase(value).starts_with("bearer ")) return std::string(value);
  return "Bearer " + std::string(value);
}

}  // namespace

Result<> Credential::check() const {
  if (kind == auth_gateway) {
    if (value || headerName || username) return invalid("An auth_gateway credential has only its kind.");
    return {};
  }
  if (!value) return invalid("The credential needs a value.");
  if (kind == basic) {
    if (!username || username->contains(':')) {
      return invalid("A basic credential needs a username without a colon.");
    }
    return {};
  }
  if (kind == header && !isHeaderName(headerName.value_or(""))) {
    return invalid("A header credential needs a headerName such as X-API-Key.");
  }
  const auto isPrintable = [](char character) { return character >= ' ' && character <= '~'; };
  if (trim(*value).empty() || !std::ranges::all_of(trim(*value), isPrintable)) {
    return invalid("The credential's value must be one line of printable ASCII.");
  }
  return {};
}

OpenCredential::OpenCredential(const store::SealedCredential& sealed, const std::string& value)
    : headers_{{sealed.headerName, value}} {
  const std::string token = value.substr(value.rfind(' ') + 1);
  secrets_ = {value, token};
  if (sealed.kind == basic) {
    const std::string pair = decodeBase64(token).value_or("");
    const std::string password = pair.substr(pair.find(':') + 1);
    // Many APIs take their key as the username, with a dummy password.
    secrets_.push_back(password.size() < shortestSecret ? pair.substr(0, pair.find(':')) : password);
  }
  std::erase_if(secrets_, [](const std::string& secret) { return secret.size() < shortestSecret; });

  // An upstream may repeat a secret inside JSON or a URL.
  for (const std::string& secret : std::vector(secrets_)) {
    const std::string quoted = Json(secret).dump();
    for (const std::string& form : {quoted.substr(1, quoted.size() - 2), percentEncode(secret)}) {
      if (!std::ranges::contains(secrets_, form)) secrets_.push_back(form);
    }
  }
}

void OpenCredential::redact(std::string& text) const {
  for (const std::string& secret : secrets_) {
    redactSecret(text, secret);
  }
}

void OpenCredential::redactSpec(std::string& text) const {
  for (const std::string& secret : secrets_) {
    // The spec needs a word such as "password", and brackets would mean something in YAML.
    if (!isWord(secret)) redactSecret(text, secret, "REDACTED");
  }
}

Json OpenCredential::redactedCopy(JsonView json) const {
  if (json.isString()) {
    std::string text = json.copyString();
    redact(text);
    return text;
  }
  if (json.isNumber() && std::ranges::contains(secrets_, json.dump())) return redactedMark;
  if (json.size() == 0) return json;

  Json copy;
  for (const JsonView item : json.items()) {
    copy.push(redactedCopy(item));
  }
  for (const auto [key, member] : json.members()) {
    std::string name(key);
    redact(name);
    copy.add(name, redactedCopy(member));
  }
  return copy;
}

void OpenCredential::redact(ToolResult& result) const {
  if (!result) {
    redact(result.error().message);
    return;
  }
  for (Json* json : {&result->structured, &result->content}) {
    const std::string text = secrets_.empty() ? "" : json->dump();
    const auto isRepeated = [&](const std::string& secret) { return text.contains(secret); };
    if (std::ranges::any_of(secrets_, isRepeated)) *json = redactedCopy(*json);
  }
}

store::SealedCredential CredentialVault::seal(const Credential& credential, const std::string& serverId,
                                              const net::Url& address) const {
  return {.kind = credential.kind,
          .headerName = credential.kind == header ? *credential.headerName : "Authorization",
          .sealedValue = box_.seal(valueForHeader(credential), bindingOf(serverId, address))};
}

std::optional<std::string> CredentialVault::open(const store::Server& server, const net::Url& address) const {
  if (!server.credential) return std::nullopt;
  return box_.open(server.credential->sealedValue, bindingOf(server.id, address));
}

}  // namespace mcpstack::gateway
