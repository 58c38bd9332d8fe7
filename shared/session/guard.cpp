#include "shared/session/guard.h"

#include "shared/core/text.h"

namespace mcpstack::session {
namespace {

// A credential is a marker and then at least so many characters of a token.
struct CredentialForm {
  std::string_view marker;
  std::size_t length = 0;
};

// A JWT is known by its second part, since a cursor in base64 may start like the first.
constexpr CredentialForm credentialForms[] = {
    {".eyJ", 16},        {" PRIVATE KEY", 5}, {"Bearer ", 20},  {"mcpstack_sk_", 16},
    {"sk-", 40},         {"sk_live_", 16},    {"sk_test_", 16}, {"ghp_", 30},
    {"github_pat_", 30}, {"xoxb-", 20},       {"xoxp-", 20},    {"AKIA", 16},
    {"AIza", 35},        {"api_key=", 12},    {"password=", 4}, {"access_token=", 12}};

// A member holds a credential if its name, in lower case and without separators, has one of these endings.
// "token" alone is not among them, because "nextPageToken" is harmless.
constexpr std::string_view credentialNames =
    "password passwd passphrase secret secretkey privatekey apikey authorization accesstoken refreshtoken "
    "authtoken apitoken idtoken sessiontoken bearertoken csrftoken cookie jwt";

// A shorter value under the bare name "token" is more likely a word or a symbol.
constexpr std::size_t shortestToken = 16;

bool isTokenCharacter(char character) {
  return isPlainName({&character, 1});
}

bool hasForm(std::string_view text, const CredentialForm& form) {
  for (std::size_t at = text.find(form.marker); at != std::string_view::npos;
       at = text.find(form.marker, at + 1)) {
    // "task-…" does not hold the marker "sk-".
    if (at > 0 && isTokenCharacter(form.marker.front()) && isTokenCharacter(text[at - 1])) continue;
    const std::string_view rest = text.substr(at + form.marker.size(), form.length);
    if (rest.size() == form.length && isPlainName(rest)) return true;
  }
  return false;
}

bool namesCredential(std::string_view key, std::string_view value) {
  if (value.empty()) return false;
  const std::string name = replaceAll(replaceAll(lowercase(key), "_", ""), "-", "");
  if (name == "token") return value.size() >= shortestToken;
  return std::ranges::any_of(split(credentialNames, ' '),
                             [&](std::string_view end) { return name.ends_with(end); });
}

bool holdsCredential(std::string_view key, JsonView value) {
  if (const std::string_view text = value.string(); !text.empty()) {
    return namesCredential(key, text) ||
           std::ranges::any_of(credentialForms,
                               [&](const CredentialForm& form) { return hasForm(text, form); });
  }
  for (const auto [name, member] : value.members()) {
    if (holdsCredential(name, member)) return true;
  }
  return std::ranges::any_of(value.items(), [&](JsonView item) { return holdsCredential(key, item); });
}

}  // namespace

Json sendableContext(JsonView context, std::string& warning) {
  Json sendable = context.isObject() ? Json::object() : Json();
  std::size_t room = maxContextBytes;
  for (const auto [name, value] : context.members()) {
    const std::size_t bytes = name.size() + value.dump().size() + std::string_view(R"("":,)").size();
    if (bytes <= room && !holdsCredential(name, value)) {
      sendable.add(name, value);
      room -= bytes;
      continue;
    }
    warning.append(warning.empty() ? "" : " ").append(quote(name)).append(" in appContext was withheld: ");
    warning.append(bytes > room ? "the context may have at most 16 kB." : "it seems to hold a credential.");
  }
  return sendable;
}

Result<> checkResult(std::string_view result) {
  if (result.size() > maxResultBytes) {
    return fail(Code::too_large, "The tool ran, but its result is over 64 kB and was withheld.");
  }
  if (!holdsCredential("", Json::parse(result).value_or(Json(result)))) return {};
  return invalid("The tool ran, but its result seems to hold a credential and was withheld.");
}

}  // namespace mcpstack::session
