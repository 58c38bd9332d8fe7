#include "native/agent/guardrails/unverified.h"

#include <cctype>
#include <deque>
#include <format>

#include "native/agent/guardrails/link_filter.h"
#include "native/agent/guardrails/link_sources.h"
#include "native/base/crypto.h"
#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

// Checking a claim costs a search of the whole thread.
constexpr std::size_t maxClaims = 200;
constexpr std::size_t maxNamedClaims = 8;
constexpr std::size_t maxClaimBytes = 200;
constexpr std::string_view wordEnds = " \t\n<>`[]()|\\\"',;{}";

bool isIdCharacter(char character) {
  return std::isalnum(static_cast<unsigned char>(character)) != 0 || character == '_' || character == '-';
}

bool isWebAddress(std::string_view word) {
  return !siteOf(word).empty() || word.starts_with("www.");
}

bool isEmailAddress(std::string_view word) {
  const std::size_t at = word.find('@');
  const std::string_view ending = word.substr(word.rfind('.') + 1);
  // A package's version, as in "sdk@1.2", is not an email address.
  return at > 0 && at != std::string_view::npos && word.substr(at).contains('.') && ending.size() > 1 &&
         isPlainName(ending) && !isDigit(ending.front());
}

bool isUuid(std::string_view token) {
  constexpr std::size_t length = 36;
  return token.size() == length && std::ranges::count(token, '-') == 4 &&
         token.find_first_not_of("0123456789abcdefABCDEF-") == std::string_view::npos;
}

// The texts that a model was given, excluding its own answers.
class Evidence {
 public:
  explicit Evidence(const models::Prompt& prompt) : kind_(prompt.kind), texts_{prompt.instructions} {
    for (const Message* message : prompt.messages | std::views::reverse) {
      if (message->role != Speaker::assistant) texts_.emplace_back(message->content);
      if (message->context) texts_.emplace_back(*message->context);
      for (const Attachment& file : message->attachments) {
        if (file.isText()) texts_.emplace_back(files_.emplace_back(decodeBase64(file.data).value_or("")));
      }
    }
    for (const Tool& tool : prompt.tools) {
      texts_.insert(texts_.end(), {tool.name, tool.description, tool.inputSchema});
    }
  }

  // The start of a known address counts too, such as its site.
  [[nodiscard]] bool hasAddress(std::string_view address) const {
    address = address.substr(0, address.find('#'));
    if (address.ends_with('/')) address.remove_suffix(1);
    const std::string asParent = std::string(address) + "/";
    return any(
        [&](std::string_view text) { return quotesAddress(text, address) || text.contains(asParent); });
  }

  [[nodiscard]] bool hasToken(std::string_view token) const {
    return any([&](std::string_view text) {
      for (std::size_t at = text.find(token); at != std::string_view::npos; at = text.find(token, at + 1)) {
        const std::size_t end = at + token.size();
        // In JSON, a letter before it may belong to an escape such as "\n".
        const bool startsWord = at == 0 || !isIdCharacter(text[at - 1]) || (at > 1 && text[at - 2] == '\\');
        if (startsWord && (end == text.size() || !isIdCharacter(text[end]))) return true;
      }
      return false;
    });
  }

  // "T-7" counts as an id only if other ids start with "T-", so that "UTF-8" does not.
  [[nodiscard]] bool isId(std::string_view token) const {
    if (isUuid(token)) return true;
    const std::size_t mark = token.find_first_of("_-");
    if (mark == 0 || mark == std::string_view::npos || mark + 1 == token.size()) return false;
    const std::string_view prefix = token.substr(0, mark + 1);
    const std::string_view rest = token.substr(mark + 1);
    constexpr std::string_view ownPrefixes[] = {"srv_", "agt_", "gw_", "org_"};
    if (kind_ == models::AgentKind::dashboard && std::ranges::contains(ownPrefixes, prefix)) return true;
    if (std::ranges::none_of(rest, isDigit)) return false;

    constexpr std::size_t randomLength = 8;
    if (prefix.ends_with('_') && rest.size() >= randomLength && !rest.contains('_')) return true;
    return std::ranges::any_of(std::array{"id", "Id", "ID", "key"}, [&](std::string_view key) {
      const std::string member = std::format(R"({}":"{})", key, prefix);
      return any([&](std::string_view text) { return text.contains(member); });
    });
  }

 private:
  [[nodiscard]] bool any(const std::function<bool(std::string_view)>& test) const {
    return std::ranges::any_of(texts_, test);
  }

  models::AgentKind kind_;
  std::deque<std::string> files_;
  std::vector<std::string_view> texts_;
};

// Returns the runs of consecutive characters for which `belongs` is true.
std::vector<std::string_view> runsOf(std::string_view text, bool (*belongs)(char)) {
  std::vector<std::string_view> runs;
  for (const auto run :
       text | std::views::chunk_by([&](char a, char b) { return belongs(a) == belongs(b); })) {
    if (belongs(run.front())) runs.emplace_back(run);
  }
  return runs;
}

// Returns the words that may be an address or an id, in order and without duplicates.
std::vector<std::string_view> claimsIn(std::string_view answer) {
  std::vector<std::string_view> claims;
  const auto add = [&](std::string_view claim) {
    if (claims.size() < maxClaims && !std::ranges::contains(claims, claim)) claims.push_back(claim);
  };
  for (std::string_view word : runsOf(answer, [](char character) { return !wordEnds.contains(character); })) {
    word = word.substr(0, word.find_last_not_of(closingPunctuation) + 1);
    word.remove_prefix(std::min(word.find_first_not_of("*_"), word.size()));
    if (const std::size_t start = std::min(word.find("https://"), word.find("http://"));
        start < word.size()) {
      word.remove_prefix(start);
    }
    if (word.starts_with("mailto:")) word.remove_prefix(std::string_view("mailto:").size());
    const bool isNumbered = word.starts_with('#') && parseInteger(word.substr(1));
    if (isWebAddress(word) || isEmailAddress(word) || isNumbered) {
      add(word);
      continue;
    }
    for (const std::string_view token : runsOf(word, isIdCharacter)) {
      if (token.contains('_') || (token.contains('-') && std::ranges::any_of(token, isDigit))) add(token);
    }
  }
  return claims;
}

bool isMadeUp(std::string_view claim, const Evidence& evidence) {
  if (isWebAddress(claim)) return !evidence.hasAddress(claim);
  if (claim.starts_with('#')) return !evidence.hasToken(claim.substr(1));
  return !evidence.hasToken(claim) && (isEmailAddress(claim) || evidence.isId(claim));
}

}  // namespace

std::string unverifiedNote(std::string_view answer, const models::Prompt& prompt) {
  const std::vector<std::string_view> claims = claimsIn(answer);
  if (claims.empty()) return "";
  const Evidence evidence(prompt);
  std::vector<std::string> madeUp;
  for (const std::string_view claim : claims) {
    if (isMadeUp(claim, evidence)) madeUp.push_back("`" + shorten(claim, maxClaimBytes) + "`");
  }
  if (madeUp.empty()) return "";

  const std::size_t count = madeUp.size();
  if (count > maxNamedClaims) {
    madeUp.resize(maxNamedClaims);
    madeUp.push_back(std::format("and {} more", count - maxNamedClaims));
  }
  return std::format("\n\n**Unverified:** {} {} in no result or message of this conversation.",
                     join(madeUp, ", "), count == 1 ? "is" : "are");
}

}  // namespace mcpstack::agent
