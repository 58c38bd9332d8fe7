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
  std::string_view best;
  std::size_t bestCost = SIZE_MAX;
  for (const auto& [word, senses] : lexicon()) {
    if (word.contains(' ') || !isTypoOf(typed, word)) continue;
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

// The known word that `word` is a form of, or "": "rename" for "renaming", "outage" for "outages".
std::string baseFormOf(const std::string& word) {
  const std::string root(stem(word));
  if (root == word || word.ends_with('e') || word.ends_with('y') || word.contains("ion")) return "";
  const bool doubled = root.back() == root[root.size() - 2];
  for (const std::string& base :
       {root, root + "e", root + "y", doubled ? root.substr(0, root.size() - 1) : root}) {
    if (sensesOf(base).has(verbs | nouns)) return base;
  }
  return "";
}

// The word to look up for a token, or "" if there is none.
std::string spellingOf(const Token& token) {
  if (token.shape != Shape::word) return "";
  if (lexicon().contains(token.word)) return token.word;
  return isIdentifier(token.text) || token.text.contains('@') ? "" : token.word;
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
  std::ranges::transform(tokens, std::back_inserter(spellings), spellingOf);
  tagPhrases(tokens, spellings);

  for (std::size_t at = 0; at < tokens.size(); ++at) {
    Token& token = tokens[at];
    if (spellings[at].empty() || !token.senses.empty()) continue;
    token.senses = sensesOf(baseFormOf(token.word));
    // "Renaming" and "disables" speak of a change without asking for it, except after "would you mind".
    if (token.is(verbs) && tokenAt(tokens, at - 1).word != "mind") token.senses |= Sense::inflected;
    spellings[at] = token.senses.empty() ? correctionOf(token.word) : "";
    token.guessed = !token.senses.empty() || !spellings[at].empty();
  }
  // A corrected word may complete a phrase, so the phrases are found again.
  tagPhrases(tokens, spellings);

  for (Token& token : tokens) {
    if (token.shape == Shape::word && token.text.contains('@')) token.senses = Sense::member;
    if (token.isMark("&")) token.senses = Sense::joiner;
  }
}

}  // namespace mcpstack::planner
