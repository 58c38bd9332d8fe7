#include "native/planner/operator/language/values.h"

#include <algorithm>
#include <optional>

#include "native/planner/common/spelling.h"

namespace mcpstack::planner {
namespace {

constexpr Senses textFields = Sense::name | Sense::description | Sense::prompt | Sense::model;
constexpr Senses creatableKinds = Sense::server | Sense::agent | Sense::gateway;

class ValueReader {
 public:
  ValueReader(Tokens& tokens, std::string_view message) : tokens_(tokens), message_(message) {}

  void run() {
    for (std::size_t at = 0; at < tokens_.size(); ++at) {
      if (tokens_[at].shape == Shape::value) continue;
      takeGivenName(at);
      noteVerb(at);
      noteField(at);
      if (const std::optional<Sense> field = introducedAt(at)) take(*field, at + 1);
    }
  }

 private:
  [[nodiscard]] const Token& token(std::size_t at) const { return tokenAt(tokens_, at); }
  [[nodiscard]] bool endsPhrase(std::size_t at, Sense sense) const {
    return token(at).is(sense) && !token(at + 1).is(sense);
  }

  void noteVerb(std::size_t at) {
    const bool startsClause =
        token(at - 1).shape == Shape::mark || token(at - 1).is(Sense::joiner | Sense::courtesy);
    const bool isVerb = token(at).is(verbs) || (token(at).is(Sense::fresh) && startsClause);
    if (!isVerb || (!verb_.empty() && !startsClause)) return;

    verb_ = token(at).senses;
    if (verb_.has(Sense::rename)) field_ = Sense::name;
    const std::size_t kindAt = findCreatedKind(tokens_, at);
    const auto isSource = [](const Token& other) { return other.shape == Shape::url; };
    const bool imports =
        verb_.has(Sense::import | Sense::create | Sense::add | Sense::attach | Sense::toggle) &&
        std::ranges::any_of(tokens_, isSource);
    // "Add one called Pets" leaves the kind to the page.
    const bool makesOne =
        verb_.has(Sense::create | Sense::add | Sense::fresh) && hasSense(tokens_, Sense::another);
    creating_ = creating_ || imports || makesOne || kindAt < tokens_.size();
    if (kindAt < tokens_.size() && !hasSense(tokens_, Sense::called | Sense::giveName)) {
      takeImpliedName(at, kindAt);
    }
  }

  // Takes the name from a request such as "call the refunds agent Penny".
  void takeGivenName(std::size_t at) {
    const bool opens = token(at - 1).shape == Shape::mark || token(at - 1).is(Sense::courtesy);
    if (!opens || !token(at).isOneOf({"call", "name"}) || token(at + 1).word != "the") return;
    const std::size_t begin = skipSenses(tokens_, creatableKinds, findSense(tokens_, creatableKinds, at));
    const bool isName =
        token(begin).shape == Shape::quoted || (token(begin).isCapitalized() && token(begin).isUnknown());
    if (!isName) return;
    tokens_[at].senses = Sense::rename;
    replace(Sense::name, begin, endOfValue(Sense::name, begin));
  }

  void noteField(std::size_t at) {
    if (!verb_.empty() && !verb_.has(writeVerbs | Sense::fresh)) return;
    for (const Sense field : {Sense::name, Sense::description, Sense::prompt, Sense::model}) {
      if (token(at).is(field)) field_ = field;
    }
  }

  // Returns the field whose value starts after this token, if any does.
  [[nodiscard]] std::optional<Sense> introducedAt(std::size_t at) const {
    const Token& current = token(at);
    const Token& next = token(at + 1);
    if (endsPhrase(at, Sense::giveName) || (creating_ && endsPhrase(at, Sense::called))) return Sense::name;
    if (endsPhrase(at, Sense::instruct)) return Sense::prompt;
    if (!field_) {
      // "As Pets" gives a name, and "as a server" does not.
      const bool givesName =
          next.isUnknown() || next.guessed || (next.isCapitalized() && !next.is(Sense::filler));
      return creating_ && current.word == "as" && givesName ? std::optional(Sense::name) : std::nullopt;
    }

    if (current.isMark(":=") || endsPhrase(at, Sense::becomes)) return field_;
    const bool saysWhatItIs =
        current.word == "is" && token(at - 1).is(*field_) && (creating_ || token(at - 2).is(Sense::fresh));
    if (saysWhatItIs) return field_;
    if (next.word == "is" && current.is(textFields)) return std::nullopt;
    const bool replacesWith = current.word == "with" && token(at - 1).is(*field_) && verb_.has(Sense::update);
    const bool swapsFor = current.word == "for" && token(at - 1).is(*field_) && next.shape == Shape::quoted &&
                          verb_.has(Sense::move);
    if (replacesWith || swapsFor) return field_;
    // In "add a description to Orders", what follows "to" is the target.
    const bool adds = verb_.has(Sense::add) && !creating_;
    if (current.isOneOf({"to", "as", "into"}) &&
        !current.is(Sense::becomes | Sense::instruct | Sense::giveName) && !adds && !verb_.empty()) {
      return field_;
    }
    if (next.shape == Shape::mark || next.is(Sense::preposition | Sense::becomes | textFields)) {
      return std::nullopt;
    }
    if (creating_ && current.is(textFields)) return field_;
    if (verb_.has(Sense::rename) && current.word == "it") return field_;
    return std::nullopt;
  }

  [[nodiscard]] bool endsName(std::size_t at) const {
    const Token& current = token(at);
    if (current.isMark(".,;!?\n") || current.shape == Shape::url || current.shape == Shape::document) {
      return true;
    }
    if (current.is(Sense::reason) ||
        current.isOneOf({"if", "unless", "when", "instead", "tomorrow", "later"}) ||
        (current.isOneOf({"from", "for", "going", "right"}) && current.is(Sense::filler))) {
      return true;
    }
    if (current.is(Sense::joiner)) {
      return token(skipSenses(tokens_, Sense::joiner | Sense::courtesy, at))
          .is(verbs | Sense::negation | textFields);
    }
    if (!creating_) return false;
    if (current.is(Sense::budget) && token(at + 1).shape == Shape::number) return true;
    if (current.word == "on" && token(at + 1).is(Sense::definite)) return true;
    const bool leadsToSource = token(at + 1).shape == Shape::url || token(at + 1).shape == Shape::document;
    return current.isOneOf({"from", "with", "using", "for", "that", "which", "based", "via", "pointing"}) ||
           (leadsToSource && (current.is(Sense::preposition) || current.shape == Shape::mark));
  }

  // Free text runs on until another field is plainly being set.
  [[nodiscard]] bool endsText(std::size_t at) const {
    if (creating_ && token(at).isOneOf({"from"}) && token(at + 1).shape == Shape::url) return true;
    if (!token(at).is(Sense::joiner)) return false;
    const std::size_t next = skipSenses(tokens_, Sense::joiner, at);
    const std::size_t object = skipSenses(tokens_, Sense::update | Sense::definite, next);
    return token(next).is(Sense::rename) ||
           (token(object).is(properties) && token(object + 1).isOneOf({"to"}));
  }

  [[nodiscard]] std::size_t endOfValue(Sense field, std::size_t begin) const {
    const Token& second = token(begin + 1);
    const bool standsAlone = field == Sense::name || second.shape != Shape::word || second.is(grammarWords);
    if (token(begin).shape == Shape::quoted && standsAlone) return begin + 1;

    std::size_t end = begin;
    while (end < tokens_.size() && !(field == Sense::name ? endsName(end) : endsText(end))) {
      ++end;
    }
    const auto trails = [](const Token& last) {
      return last.isMark(",?-\n") || last.isOneOf({"please", "pls", "plz", "thanks", "thx"});
    };
    while (end > begin && trails(token(end - 1))) {
      --end;
    }
    const bool endsForMe = end > begin + 2 && token(end - 2).word == "for" && token(end - 1).word == "me";
    return endsForMe ? end - 2 : end;
  }

  void take(Sense field, std::size_t begin) {
    field_.reset();
    while (begin < tokens_.size() && token(begin).isMark(":=\n")) {
      ++begin;
    }
    // "to something shorter" says what the value should be like, and not what it is.
    if (token(begin).isOneOf({"something", "more", "less", "mention", "include", "whatever"})) return;
    // "Describe it to me" and "name it and go" give no value.
    const bool startsNoValue =
        token(begin).isOneOf({"me", "us", "and", "or", "like"}) && !token(begin).isCapitalized();
    if (startsNoValue) return;
    // "Call it a day" is a figure of speech.
    if (token(begin - 1).is(Sense::giveName) && token(begin).text == "a" &&
        token(begin + 1).shape == Shape::word)
      return;
    const std::size_t end = endOfValue(field, begin);
    // "The name should be obvious" is an opinion and not a new name.
    const bool judges = token(begin - 1).isOneOf({"be", "is"}) && !creating_ &&
                        token(begin).shape == Shape::word && !token(begin).isCapitalized() &&
                        (field == Sense::name || end - begin <= 2);
    if (!judges) replace(field, begin, end);
  }

  // Takes the name from "create a staging Gateway" or "create Gateway Staging".
  void takeImpliedName(std::size_t verbAt, std::size_t kindAt) {
    const std::size_t after =
        skipSenses(tokens_, creatableKinds, kindAt) + (token(kindAt + 1).isMark(":") ? 1 : 0);
    const Token& next = token(after);
    const bool isLabelled = token(after - 1).isMark(":") && !next.is(grammarWords | properties);
    if (next.isUnknown() || next.guessed || (next.isCapitalized() && next.word != "i") ||
        (isLabelled && next.shape == Shape::word)) {
      creating_ = true;
      replace(Sense::name, after, endOfValue(Sense::name, after));
      return;
    }

    constexpr Senses unnamed = grammarWords.without(Sense::inflected) | Sense::fresh | Sense::generated |
                               Sense::connected | Sense::spec | Sense::url;
    const std::size_t begin = skipSenses(tokens_, unnamed | verb_.within(verbs), verbAt + 1);
    std::size_t end = kindAt;
    while (end > begin && token(end - 1).is(unnamed)) {
      --end;
    }
    if (end <= begin) return;
    const bool quoted = token(begin).shape == Shape::quoted;
    replace(Sense::name, begin, end);
    if (!quoted) tokens_[begin].text = titleCase(tokens_[begin].text);
  }

  void replace(Sense field, std::size_t begin, std::size_t end) {
    if (end <= begin) return;
    const bool isQuoted = end == begin + 1 && token(begin).shape == Shape::quoted;
    // Closing brackets and the like are no tokens, but belong to the text.
    std::size_t last = token(end - 1).end;
    const std::size_t limit = end < tokens_.size() ? token(end).begin : message_.size();
    last = std::min(limit, message_.find_first_of(" \t\r\n", last));
    const std::string_view typed = message_.substr(token(begin).begin, last - token(begin).begin);

    Token value = valueToken(field, isQuoted ? token(begin).text : typed);
    const auto first = tokens_.begin() + static_cast<std::ptrdiff_t>(begin);
    *tokens_.erase(first, first + static_cast<std::ptrdiff_t>(end - begin - 1)) = std::move(value);
  }

  Tokens& tokens_;
  std::string_view message_;
  Senses verb_;
  bool creating_ = false;
  // The field that has been mentioned, and still has no value.
  std::optional<Sense> field_;
};

}  // namespace

std::size_t findCreatedKind(std::span<const Token> tokens, std::size_t verbAt) {
  const Token& verb = tokenAt(tokens, verbAt);
  if (!verb.is(Sense::create | Sense::add | Sense::fresh | Sense::import)) return tokens.size();

  if (verb.is(Sense::show) && tokenAt(tokens, verbAt + 1).isOneOf({"me", "us"})) return tokens.size();

  const std::size_t objectAt = skipSenses(tokens, verb.senses.within(verbs), verbAt + 1);
  for (std::size_t at = objectAt; at < tokens.size(); ++at) {
    const Token& token = tokens[at];
    if (token.is(creatableKinds)) {
      // In "a Pets API server" the last such word counts. "A server list" is not a server.
      const std::size_t last = skipSenses(tokens, creatableKinds, at) - 1;
      const Token& next = tokenAt(tokens, last + 1);
      const bool modifiesNext = next.is(nouns | readVerbs) && !next.is(Sense::name | Sense::linked) &&
                                !next.guessed && !next.isCapitalized();
      // "I need a server checklist" and "new server ideas" do not ask for a server either.
      const bool isWish = tokenAt(tokens, objectAt - 1).isOneOf({"a", "an"});
      const bool goesOn =
          next.everyday && (verb.is(Sense::fresh) || tokenAt(tokens, last + 2).shape == Shape::word);
      const bool modifiesUnknown =
          (isWish || goesOn) && next.isUnknown() && next.shape == Shape::word && !next.isCapitalized();
      return modifiesNext || modifiesUnknown ? tokens.size() : last;
    }
    const bool pointsAtExisting = token.is(Sense::definite | Sense::here) && verb.word != "create";
    if (pointsAtExisting || token.is(Sense::preposition | Sense::joiner) || token.shape == Shape::mark) break;
  }
  return tokens.size();
}

void extractValues(Tokens& tokens, std::string_view message) {
  ValueReader(tokens, message).run();
}

Token valueToken(Sense field, std::string_view text) {
  return {{.shape = Shape::value, .text = std::string(text)}, field};
}

}  // namespace mcpstack::planner
