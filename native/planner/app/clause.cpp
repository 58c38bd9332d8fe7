#include "native/planner/app/clause.h"

#include <algorithm>

#include "native/planner/app/tool_words.h"

namespace mcpstack::planner::app {
namespace {

using Mood = Clause::Mood;
using WordSpan = std::span<const Word>;

constexpr std::string_view courtesies =
    "please pls kindly now ok okay hey hi hello so also then and just next "
    "first thanks great actually yes quickly instead but";
// Each of these phrases is followed by what the user wants done.
constexpr std::string_view wishes[] = {
    "can you",        "could you",           "would you",  "will you",        "can we",    "lets",
    "i want you to",  "i need you to",       "i want to",  "i need to",       "help me",   "go ahead and",
    "id like you to", "i would like you to", "id like to", "i would like to", "we need to"};
constexpr std::pair<std::string_view, std::string_view> idioms[] = {{"get rid of", "delete"},
                                                                    {"throw away", "delete"},
                                                                    {"set up", "create"},
                                                                    {"call off", "cancel"},
                                                                    {"look for", "search"}};
constexpr std::string_view questionOpeners =
    "what whats which who whos whose where wheres when why how hows is are was were am does did do has have "
    "can could should would will may shall any";
constexpr std::string_view savingVerbs = "save saving send sending submit submitting post posting publish";

// Returns the phrase's length in words if the words start with it, and otherwise 0.
std::size_t phraseLength(WordSpan words, std::string_view phrase) {
  std::size_t length = 0;
  for (const auto part : std::views::split(phrase, ' ')) {
    if (wordAt(words, length++).plain != std::string_view(part)) return 0;
  }
  return length;
}

bool endsSentence(const Word& word) {
  return word.isMark(".!?;\n");
}

class ClauseReader {
 public:
  ClauseReader(Words words, const ToolInfos& infos)
      : words_(std::move(words)), rest_(words_), toolWords_(infos) {}

  Clauses readAll() {
    Clauses clauses;
    while (!rest_.empty()) {
      Clause clause = readClause();
      if (!clause.words.empty()) clauses.push_back(std::move(clause));
    }
    return clauses;
  }

 private:
  [[nodiscard]] bool isVerb(const Word& word) const { return toolWords_.isVerb(word); }

  static WordSpan afterCourtesies(WordSpan words, bool& isWish) {
    for (;;) {
      std::size_t length = wordAt(words, 0).is(courtesies) || wordAt(words, 0).isMark(",-") ? 1 : 0;
      for (const std::string_view wish : wishes) {
        if (length > 0) break;
        length = phraseLength(words, wish);
        isWish = isWish || length > 0;
      }
      if (length == 0) return words;
      words = words.subspan(length);
    }
  }

  // Returns the length of a target that precedes the verb, such as "On A-17," or "For this one".
  [[nodiscard]] std::size_t leadingTarget() const {
    constexpr std::size_t longest = 5;
    if (!rest_.front().is("on for in") && rest_.front().form != Word::Form::id) return 0;
    for (std::size_t at = 1; at <= longest && !endsSentence(wordAt(rest_, at)); ++at) {
      const bool isSetOff = rest_[at - 1].isMark(",:-") || rest_[at - 1].form == Word::Form::id;
      if (isSetOff && isVerb(rest_[at])) return at;
    }
    return 0;
  }

  // Only a command is split within a sentence, so "How do I copy and delete it" stays one question.
  [[nodiscard]] bool startsAnother(const Clause& clause, bool inName) const {
    const Word& word = rest_.front();
    if (!word.is("and then but without") && !word.isMark(",-")) return false;
    bool isWish = false;
    constexpr std::size_t longestLink = 16;
    const WordSpan ahead = rest_.first(std::min(rest_.size(), longestLink));
    const WordSpan link = rest_.first(ahead.size() - afterCourtesies(ahead, isWish).size());
    const WordSpan next = rest_.subspan(link.size());
    const auto linkHas = [&](std::string_view any) {
      return std::ranges::any_of(link, [&](const Word& each) { return each.is(any); });
    };
    if (clause.mood == Mood::negated) return linkHas("just instead") && isVerb(wordAt(next, 0));
    if (clause.mood != Mood::command) return false;
    if (word.is("without")) return wordAt(rest_, 1).is(savingVerbs);
    if (wordAt(next, 0).is("dont never") || phraseLength(next, "do not") > 0) return true;
    const bool hasObject = wordAt(next, 1).form != Word::Form::mark && !isPreposition(wordAt(next, 1).plain);
    return isVerb(wordAt(next, 0)) && hasObject && (!inName || linkHas("then"));
  }

  // Returns how many words introduce dictated text here, or 0.
  [[nodiscard]] std::size_t dictationMarker(const Clause& clause, bool inName) const {
    if (clause.words.empty() || inName) return 0;
    for (const std::string_view marker : {"saying", "stating", "that says", "which says", "that reads",
                                          "to say", "with the text", "with the message", "telling them"}) {
      const std::size_t length = phraseLength(rest_, marker);
      if (length == 0) continue;
      return length + (wordAt(rest_, length).is("that") || wordAt(rest_, length).isMark(":,") ? 1 : 0);
    }
    const Word& before = clause.words.back();
    if (rest_.front().isMark(":")) return toolWords_.namesSetting(before) ? 0 : 1;
    // "That" starts dictation in "add a reminder that the office is shut", but not in "delete that reminder".
    const Action action = clause.words.front().verb.means;
    const bool writes = clause.mood == Mood::command && (action == Action::create || action == Action::draft);
    return writes && rest_.front().is("that") && clause.words.size() > 1 && before.hasContent() &&
           rest_.size() > 2;
  }

  // Dictation runs to the end of the message, short of a last "but don't save it" or "and send it".
  [[nodiscard]] std::size_t dictationLength() const {
    const bool isQuoted = wordAt(rest_, 0).form == Word::Form::quoted;
    if (isQuoted && !wordAt(rest_, 1).hasContent()) return 1;
    std::size_t verb = rest_.size();
    while (verb > 0 &&
           (rest_[verb - 1].form == Word::Form::mark || rest_[verb - 1].is("it yet please now"))) {
      --verb;
    }
    if (verb < 3 || !rest_[verb - 1].is(savingVerbs)) return rest_.size();
    --verb;
    std::size_t end = verb;
    while (end > 1 && (rest_[end - 1].is("but and then do not dont without just please") ||
                       rest_[end - 1].isMark(",.;-"))) {
      --end;
    }
    const bool isSetOff = rest_[end].is("but and then without") || rest_[end].form == Word::Form::mark;
    return end < verb && isSetOff ? end : rest_.size();
  }

  void readDictation(Clause& clause, bool isWish) {
    WordSpan text = rest_.first(dictationLength());
    rest_ = rest_.subspan(text.size());
    // A final question mark belongs to the dictated text only if that text is a question.
    const auto opensQuestion = [](const Word& word) { return word.is(questionOpeners); };
    const auto lastSentence = std::ranges::find_last_if(text.first(text.empty() ? 0 : text.size() - 1),
                                                        [](const Word& word) { return word.isMark(".,!?"); });
    const bool asks = opensQuestion(wordAt(text, 0)) ||
                      (!lastSentence.empty() && opensQuestion(*(lastSentence.begin() + 1)));
    if (wordAt(text, text.size() - 1).isMark("?") && !asks) {
      text = text.first(text.size() - 1);
      if (!isWish && clause.mood == Mood::command) clause.mood = Mood::question;
    }

    // "…saying all is well on A-17" names its target last.
    const bool hasTarget = std::ranges::contains(clause.words, Word::Form::id, &Word::form);
    const std::size_t last = text.size() - (wordAt(text, text.size() - 1).isMark(".") ? 2 : 1);
    if (!hasTarget && text.size() > 3 && text[last].form == Word::Form::id && text[last - 1].is("on to")) {
      clause.words.insert(clause.words.end(), &text[last - 1], &text[last] + 1);
      text = text.first(last - 1);
    }
    if (!text.empty()) clause.dictated = typedText(text);
  }

  // Reduces an idiom to one verb: "get rid of" becomes "delete", and "issue a refund" becomes "refund".
  void reduceToVerb() {
    for (const auto& [idiom, verb] : idioms) {
      const std::size_t length = phraseLength(rest_, idiom);
      if (length == 0) continue;
      rest_ = rest_.subspan(length - 1);
      words_[words_.size() - rest_.size()] = plainWord(verb, verb);
    }
    const bool isLight = rest_.front().is("issue make do process") && wordAt(rest_, 1).is("a an");
    if (isLight && toolWords_.namesTool(wordAt(rest_, 2))) rest_ = rest_.subspan(2);
  }

  [[nodiscard]] Mood openingMood() const {
    const Word& first = rest_.front();
    if (isNegation(first.plain) || phraseLength(rest_, "do not") > 0) return Mood::negated;
    if (isVerb(first)) return Mood::command;
    return first.is(questionOpeners) ? Mood::question : Mood::statement;
  }

  Clause readClause() {
    Clause clause;
    bool isWish = false;
    rest_ = afterCourtesies(rest_, isWish);
    if (rest_.empty()) return clause;
    reduceToVerb();
    const WordSpan target = rest_.first(leadingTarget());
    rest_ = rest_.subspan(target.size());
    clause.mood = openingMood();

    bool inName = false;
    while (!rest_.empty() && !endsSentence(rest_.front())) {
      if (!clause.words.empty() && clause.words.size() <= maxRequestWords && startsAnother(clause, inName))
        break;
      if (const std::size_t marker = dictationMarker(clause, inName); marker > 0) {
        rest_ = rest_.subspan(marker);
        readDictation(clause, isWish);
        continue;
      }
      inName = inName || opensName(rest_.front());
      clause.words.push_back(rest_.front());
      rest_ = rest_.subspan(1);
    }
    if (!target.empty()) clause.words.insert(clause.words.begin() + 1, target.begin(), target.end());
    if (!rest_.empty() && endsSentence(rest_.front())) {
      if (rest_.front().isMark("?") && !isWish && clause.mood != Mood::negated) clause.mood = Mood::question;
      rest_ = rest_.subspan(1);
    }
    return clause;
  }

  Words words_;
  WordSpan rest_;
  ToolWords toolWords_;
};

bool isAside(const Clause& clause) {
  return clause.mood == Mood::statement || clause.mood == Mood::negated;
}

// A sentence that asks for nothing can still qualify the others, or name their subject.
void applyAside(const Clause& aside, Clause& request, bool comesFirst) {
  if (aside.mood == Mood::negated && aside.has(savingVerbs)) {
    request.draftOnly = true;
    return;
  }
  const auto doubts = [](const Word& word) { return isHedge(word.plain) || word.is("mind scratch forget"); };
  const bool refuses = aside.mood == Mood::negated && (!comesFirst || aside.has(request.words.front().plain));
  const bool takesBack = !comesFirst && std::ranges::any_of(aside.words, isNegation, &Word::plain);
  request.inDoubt = request.inDoubt || refuses || takesBack || std::ranges::any_of(aside.words, doubts);

  if (!comesFirst || std::ranges::contains(request.words, Word::Form::id, &Word::form)) return;
  const auto subject = std::ranges::find(aside.words, Word::Form::id, &Word::form);
  if (subject != aside.words.end()) request.words.insert(request.words.begin() + 1, *subject);
}

}  // namespace

bool Clause::has(std::string_view any) const {
  return std::ranges::any_of(words, [&](const Word& word) { return word.is(any); });
}

std::optional<Clauses> readClauses(Words words, const ToolInfos& infos) {
  constexpr std::size_t maxRequests = 5;
  const bool isCutShort = !words.empty() && words.back().hasUnreadRest;
  const Clauses all = ClauseReader(std::move(words), infos).readAll();
  // The unread end of a long message might take the request back, unless it is dictated text.
  if (isCutShort && (all.empty() || !all.back().dictated)) return std::nullopt;

  Clauses requests;
  for (const Clause& clause : all) {
    if (isAside(clause)) continue;
    if (requests.size() == maxRequests || clause.words.size() > maxRequestWords) return std::nullopt;
    Clause& request = requests.emplace_back(clause);
    for (const Clause& other : all) {
      if (isAside(other)) applyAside(other, request, &other < &clause);
      if (other.mood == Mood::question && other.has("if")) request.inDoubt = true;
    }
  }
  if (requests.empty() && !all.empty()) {
    const auto negated = std::ranges::find(all, Mood::negated, &Clause::mood);
    requests.push_back(negated == all.end() ? all.back() : *negated);
  }

  std::size_t length = 0;
  for (const Clause& request : requests) {
    length += request.words.size();
  }
  return length > maxRequestWords ? std::nullopt : std::optional(std::move(requests));
}

}  // namespace mcpstack::planner::app
