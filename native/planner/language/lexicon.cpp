#include "native/planner/language/lexicon.h"

#include <map>

#include "native/planner/language/spelling.h"
#include "native/planner/language/vocabulary.h"
#include "shared/core/text.h"

namespace mcpstack::planner {
namespace {

constexpr std::size_t longestPhrase = 7;

using Lexicon = std::map<std::string, Senses, std::less<>>;

const Lexicon& lexicon() {
  static const Lexicon phrases = [] {
    Lexicon all;
    for (const auto vocabulary : {grammarVocabulary(), productVocabulary()}) {
      for (const VocabularyEntry& entry : vocabulary) {
        for (const std::string_view phrase : split(entry.phrases, ',')) {
          all[std::string(trim(phrase))] |= entry.senses;
        }
      }
    }
    return all;
  }();
  return phrases;
}

// The known word that is nearest to `typed`, or "".
std::string_view correctionOf(const std::string& typed) {
  // "disables" and "renaming" describe a change. They do not ask for one.
  const bool inflected = typed.ends_with('s') || typed.ends_with("ed") || typed.ends_with("ing");
  std::string_view best;
  std::size_t bestCost = SIZE_MAX;
  for (const auto& [word, senses] : lexicon()) {
    if (word.contains(' ') || !isTypoOf(typed, word)) continue;
    if (inflected && senses.has(writeVerbs) && stem(typed) == stem(word)) continue;
    // Swapped letters are the likeliest slip, and a word about the product the likeliest target.
    const std::size_t cost = 4 * editDistance(typed, word) +
                             (std::ranges::is_permutation(typed, word) ? 0 : 2) +
                             (senses.has(verbs | nouns) ? 0 : 1);
    if (cost >= bestCost) continue;
    best = word;
    bestCost = cost;
  }
  return best;
}

// The word to look up for a token, or "" if there is none.
std::string spellingAt(Tokens& tokens, std::size_t at) {
  Token& token = tokens[at];
  if (token.shape != Shape::word) return "";
  if (tokenAt(tokens, at - 1).word == "mind" && token.word.ends_with("ing")) {
    const std::string base(stem(token.word));
    for (const std::string& verb : {base, base + "e", base.substr(0, base.size() - 1)}) {
      if (sensesOf(verb).has(verbs)) return verb;
    }
  }
  if (lexicon().contains(token.word)) return token.word;
  if (isIdentifier(token.text) || token.text.contains('@')) return "";
  return token.word;
}

// Tags the longest phrase that starts at `at`, and gives its length in words.
std::size_t tagPhrase(Tokens& tokens, const std::vector<std::string>& spellings, std::size_t at) {
  std::string phrase;
  Senses senses;
  std::size_t length = 0;
  for (std::size_t end = at; end < std::min(tokens.size(), at + longestPhrase) && !spellings[end].empty();
       ++end) {
    phrase.append(end > at ? " " : "").append(spellings[end]);
    if (const Senses found = sensesOf(phrase); !found.empty()) {
      senses = found;
      length = end - at + 1;
    }
  }
  for (std::size_t offset = 0; offset < length; ++offset) {
    tokens[at + offset].senses = senses;
  }
  return length;
}

void tagPhrases(Tokens& tokens, const std::vector<std::string>& spellings) {
  for (std::size_t at = 0; at < tokens.size();) {
    at += std::max<std::size_t>(tagPhrase(tokens, spellings, at), 1);
  }
}

}  // namespace

Senses sensesOf(const std::string& phrase) {
  const auto found = lexicon().find(phrase);
  return found == lexicon().end() ? Senses() : found->second;
}

void tagSenses(Tokens& tokens) {
  std::vector<std::string> spellings;
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    spellings.push_back(spellingAt(tokens, at));
  }
  tagPhrases(tokens, spellings);

  // A corrected word may complete a phrase, so the phrases are found again.
  for (std::size_t at = 0; at < tokens.size(); ++at) {
    if (spellings[at].empty() || !tokens[at].senses.empty()) continue;
    spellings[at] = correctionOf(spellings[at]);
    tokens[at].guessed = !spellings[at].empty();
  }
  tagPhrases(tokens, spellings);

  for (Token& token : tokens) {
    if (token.shape == Shape::word && token.text.contains('@')) token.senses = Sense::member;
    if (token.isMark("&")) token.senses = Sense::joiner;
  }
}

}  // namespace mcpstack::planner
