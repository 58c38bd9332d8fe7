#include "native/openapi/call/excerpt.h"

#include "native/base/html.h"
#include "native/openapi/syntax.h"
#include "shared/core/text.h"

namespace mcpstack::openapi {
namespace {

constexpr std::string_view redacted = "[redacted]";

std::string onOneLine(std::string_view text) {
  std::string line;
  for (const char character : text) {
    const bool isSpace = static_cast<unsigned char>(character) <= ' ' || character == '\x7F';
    if (!isSpace || !line.ends_with(' ')) line += isSpace ? ' ' : character;
  }
  return std::string(trim(line));
}

bool isWordCharacter(char character) {
  return isAlphanumeric(character) || std::string_view("_-+").contains(character);
}

bool namesSecret(std::string_view word) {
  const std::string name = lowercase(word);
  const auto endsName = [&](std::string_view ending) { return name.ends_with(ending); };
  constexpr std::array<std::string_view, 18> endings = {
      "token",      "secret",      "password",  "passwd",    "passphrase", "pwd",
      "credential", "credentials", "signature", "cookie",    "session",    "sessionid",
      "session_id", "apikey",      "accesskey", "secretkey", "privatekey", "authorization"};
  return std::ranges::any_of(endings, endsName) || endsName("_key") || endsName("-key") || name == "auth";
}

// Keys are long runs of mixed letters and digits, or start as a well-known issuer's do.
bool looksLikeKey(std::string_view word) {
  constexpr std::size_t shortestPrefixed = 10;
  constexpr std::size_t shortestRun = 20;
  if (word.size() < shortestPrefixed) return false;
  for (const std::string_view prefix : {"sk-", "sk_", "rk_", "ghp_", "gho_", "ghs_", "github_pat_", "glpat-",
                                        "xoxb-", "xoxp-", "AKIA", "ASIA", "AIza", "eyJ"}) {
    if (word.starts_with(prefix)) return true;
  }
  // UUIDs and timestamps help with diagnosis, and are seldom secret.
  const bool isUuid = word.size() == 36 && std::ranges::count(word, '-') == 4 && word[8] == '-';
  const bool isTime = word.size() > shortestPrefixed && word[4] == '-' && word[7] == '-' && word[10] == 'T';
  return word.size() >= shortestRun && !isUuid && !isTime && std::ranges::count_if(word, isDigit) >= 2 &&
         std::ranges::any_of(word, isLetter);
}

// Copies text word by word, leaving out the secrets.
class Redactor {
 public:
  explicit Redactor(std::string_view text) : rest_(text) {}

  std::string run() {
    while (!rest_.empty()) {
      const auto length =
          static_cast<std::size_t>(std::ranges::find_if_not(rest_, isWordCharacter) - rest_.begin());
      const std::string_view word = rest_.substr(0, length);
      if (rest_.starts_with("://")) {
        hideUserInfo();
      } else if (looksLikeKey(word)) {
        hide(unquotedLength());
      } else {
        keep(std::max<std::size_t>(length, 1));
        hideValueAfter(word);
      }
    }
    return std::move(copied_);
  }

 private:
  void keep(std::size_t length) {
    copied_ += rest_.substr(0, length);
    rest_.remove_prefix(length);
  }

  void hide(std::size_t length) {
    if (length > 0) copied_ += redacted;
    rest_.remove_prefix(length);
  }

  [[nodiscard]] std::size_t unquotedLength() const {
    return std::min(rest_.find_first_of(" \"'\\&,;<>(){}[]"), rest_.size());
  }

  [[nodiscard]] std::size_t quotedLength(char closing) const {
    std::size_t length = 0;
    while (length < rest_.size() && rest_[length] != closing) {
      length += rest_[length] == '\\' ? 2 : 1;
    }
    return std::min(length, rest_.size());
  }

  void hideUserInfo() {
    keep(std::string_view("://").size());
    const std::size_t at = rest_.substr(0, rest_.find_first_of("/ \"")).rfind('@');
    if (at != std::string_view::npos) hide(at);
  }

  // Hides the value in forms such as `token=abc`, `"password": "a b"`, `Bearer abc123` and `API key abc123`.
  void hideValueAfter(std::string_view word) {
    const bool isLabel = namesSecret(word);
    if (!isLabel && !isOneOf(lowercase(word), {"bearer", "basic", "key", "provided"})) return;
    const std::string_view gap = rest_.substr(0, rest_.find_first_not_of(" :=>\"'\\"));
    if (gap.empty()) return;
    keep(gap.size());

    const bool isAssigned = isLabel && gap.find_first_of(":=>") != std::string_view::npos;
    const std::string_view value = rest_.substr(0, unquotedLength());
    constexpr std::size_t shortestUnassigned = 6;
    const bool isLikeSecret =
        value.size() >= shortestUnassigned &&
        (std::ranges::any_of(value, isDigit) || value.contains('_') || value.contains('-') ||
         value.ends_with('=') || (word == "Basic" && value != lowercase(value)));
    if (isAssigned && (gap.ends_with('"') || gap.ends_with('\''))) {
      hide(quotedLength(gap.back()));
    } else if (isAssigned && isOneOf(lowercase(value), {"bearer", "basic", "token"})) {
      keep(std::min(value.size() + 1, rest_.size()));
      hide(unquotedLength());
    } else if (isAssigned || isLikeSecret) {
      hide(value.size());
    }
  }

  std::string_view rest_;
  std::string copied_;
};

}  // namespace

std::string excerptOf(std::string_view body) {
  constexpr std::size_t examined = std::size_t{64} << 10;
  constexpr std::size_t longest = 600;
  const std::string start = shorten(withoutByteOrderMark(body), examined);
  if (start.contains('\0')) {
    return counted(static_cast<std::int64_t>(body.size()), "byte") + " of binary data";
  }

  // Writing JSON again drops its indentation and its needless escapes.
  const Result<Json> json = Json::parse(start);
  const std::string text = json ? json->dump() : withoutMarkup(start);
  // The text is shortened last, so that no secret is left too short to recognize.
  return shorten(Redactor(onOneLine(repairUtf8(text))).run(), longest);
}

}  // namespace mcpstack::openapi
