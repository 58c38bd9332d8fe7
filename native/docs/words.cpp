#include "native/docs/words.h"

#include <sqlite3.h>

#include <algorithm>
#include <stdexcept>

#include "native/docs/english.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

struct TextToken {
  std::string word;
  std::size_t begin = 0;
  std::size_t end = 0;
};

fts5_api* fullTextApi() {
  // The tokenizers belong to a connection, which therefore stays open.
  static sqlite3* database = nullptr;
  static fts5_api* const api = [] {
    fts5_api* found = nullptr;
    sqlite3_stmt* statement = nullptr;
    sqlite3_open(":memory:", &database);
    sqlite3_prepare_v2(database, "SELECT fts5(?1)", -1, &statement, nullptr);
    sqlite3_bind_pointer(statement, 1, static_cast<void*>(&found), "fts5_api_ptr", nullptr);
    sqlite3_step(statement);
    sqlite3_finalize(statement);
    return found;
  }();
  return api;
}

// Wraps one of SQLite's FTS5 tokenizers, which provide Unicode word breaks and Porter stemming. It is not
// thread-safe.
class Tokenizer {
 public:
  Tokenizer(const char* name, std::vector<const char*> arguments) {
    fts5_api* api = fullTextApi();
    void* context = nullptr;
    if (api == nullptr || api->xFindTokenizer(api, name, &context, &methods_) != SQLITE_OK ||
        methods_.xCreate(context, arguments.data(), static_cast<int>(arguments.size()), &instance_) !=
            SQLITE_OK) {
      throw std::runtime_error("SQLite was built without FTS5.");
    }
  }
  Tokenizer(const Tokenizer&) = delete;
  ~Tokenizer() { methods_.xDelete(instance_); }

  std::vector<TextToken> read(std::string_view text) {
    const auto keep = [](void* tokens, int /*flags*/, const char* word, int size, int begin, int end) {
      static_cast<std::vector<TextToken>*>(tokens)->emplace_back(std::string(word, size), begin, end);
      return SQLITE_OK;
    };
    std::vector<TextToken> tokens;
    methods_.xTokenize(instance_, &tokens, FTS5_TOKENIZE_DOCUMENT, text.data(), static_cast<int>(text.size()),
                       keep);
    return tokens;
  }

 private:
  fts5_tokenizer methods_{};
  Fts5Tokenizer* instance_ = nullptr;
};

// "JavaScript" is a word of its own, while "useChat" and "ChatPanelProps" are made of several.
void addPartsOfName(std::vector<std::string>& words, std::string_view name) {
  const auto isSmall = [](char letter) { return letter >= 'a' && letter <= 'z'; };
  std::string spelled;
  for (const char letter : name) {
    if (isCapital(letter) && !spelled.empty() && isSmall(spelled.back())) spelled += ' ';
    spelled += letter;
  }
  const std::size_t humps = spelled.size() - name.size();
  if (humps >= (isSmall(name.front()) ? 1U : 2U))
    std::ranges::move(wordsOf(spelled), std::back_inserter(words));
}

// Turns the last word into a compound, if it makes one with `next`. A pronoun may be between: "back it up".
bool joinCompound(std::vector<std::string>& words, std::string_view next) {
  const bool isParted =
      words.size() > 1 && (words.back() == "it" || words.back() == "them" || words.back() == "this");
  const std::size_t first = words.size() - (isParted ? 2 : 1);
  const std::string_view compound = compoundOf(words[first], next);
  if (compound.empty()) return false;
  words.resize(first + 1);
  words.back() = compound;
  return true;
}

}  // namespace

std::vector<std::string> wordsOf(std::string_view text, Names names) {
  thread_local Tokenizer tokenizer("unicode61", {"remove_diacritics", "2"});
  std::vector<std::string> words;
  std::size_t previousEnd = 0;
  for (TextToken& token : tokenizer.read(text)) {
    const bool adjoins = !words.empty() && token.begin == previousEnd + 1;
    previousEnd = token.end;
    // A URL's scheme is skipped, so that a search for "https" does not match every link.
    if (text.substr(token.end).starts_with("://")) continue;
    if (adjoins && joinCompound(words, token.word)) continue;
    words.push_back(std::move(token.word));
    if (names == Names::withParts) addPartsOfName(words, text.substr(token.begin, token.end - token.begin));
  }
  return words;
}

std::string stemOf(std::string_view word) {
  thread_local Tokenizer tokenizer("porter", {"ascii"});
  const std::vector<TextToken> tokens = tokenizer.read(baseFormOf(word));
  std::string stem = tokens.size() == 1 ? tokens.front().word : std::string(word);
  // Porter's rules leave "deploi" of "deploy", but "deploy" of "deployment".
  if (stem.ends_with('y')) stem.back() = 'i';
  return stem;
}

// The shorter a word is, the likelier a changed letter makes another real one: "Slack" is not "stack".
std::vector<std::string> respellingsOf(const std::string& typed) {
  std::vector<std::string> spellings;
  const bool isLetters =
      std::ranges::all_of(typed, [](char letter) { return letter >= 'a' && letter <= 'z'; });
  if (!isLetters || typed.size() < 3 || typed.size() > 30) return spellings;

  for (std::size_t at = 1; at <= typed.size(); ++at) {
    const bool inside = at < typed.size();
    if (inside) {
      std::string& swapped = spellings.emplace_back(typed);
      std::swap(swapped[at - 1], swapped[at]);
    }
    if (inside && (typed.size() >= 6 || typed[at] == typed[at - 1]))
      spellings.emplace_back(typed).erase(at, 1);
    for (char letter = 'a'; letter <= 'z'; ++letter) {
      if (typed.size() >= 4) spellings.emplace_back(typed).insert(at, 1, letter);
      if (inside && typed.size() >= 7) spellings.emplace_back(typed)[at] = letter;
    }
  }
  return spellings;
}

std::string anchorOf(std::string_view heading) {
  thread_local Tokenizer tokenizer("unicode61", {"remove_diacritics", "0", "tokenchars", "-_ "});
  std::string anchor;
  for (const TextToken& token : tokenizer.read(heading)) {
    anchor += token.word;
  }
  std::ranges::replace(anchor, ' ', '-');
  return anchor;
}

}  // namespace mcpstack::docs
