#include "native/planner/app/english.h"

#include <algorithm>
#include <map>
#include <unordered_map>
#include <unordered_set>

#include "shared/core/text.h"

namespace mcpstack::planner::app {
namespace {

struct VerbGroup {
  std::string_view words;
  Verb verb;
};

// Neither "draft" nor "save" has the other as a second meaning.
constexpr VerbGroup verbGroups[] = {
    {"get fetch look lookup read check tell give retrieve query count describe summarize summarise inspect "
     "chart plot graph",
     {Action::read}},
    {"list find search browse", {Action::read, Action::filter}},
    {"show display view see pull bring", {Action::read, Action::open}},
    {"open go navigate visit jump take", {Action::open, Action::read}},
    {"filter narrow restrict limit", {Action::filter, Action::read}},
    {"draft compose prepare prefill type suggest", {Action::draft}},
    {"write fill jot start", {Action::draft, Action::create}},
    {"add put insert leave attach append", {Action::create, Action::draft}},
    {"create new post submit log record file raise register", {Action::create}},
    {"save store", {Action::create, Action::update}},
    {"make", {Action::update, Action::create}},
    {"switch", {Action::update, Action::open}},
    {"update change set edit modify mark rename retitle move bump lower turn toggle enable disable adjust "
     "flag patch",
     {Action::update}},
    {"clear reset", {Action::filter, Action::remove}},
    {"delete remove erase destroy drop discard trash wipe purge", {Action::remove}},
};

constexpr std::string_view synonymGroups[] = {
    "close solve resolve done complete finish",
    "open reopen active",
    "high urgent important",
    "normal medium regular",
    "all any every everything clear reset",
    "note comment remark",
    "title subject name heading",
    "ascending asc",
    "descending desc",
    "search find",
    "book reserve schedule",
};

constexpr std::string_view prepositions =
    "to for on in at of from with by as into onto about under until till";

constexpr std::string_view fillers =
    "a an the this that these those it its me my mine our us we i im ive id you your they them their there "
    "here is are was were be been am do does did have has had got and or so then also too please kindly "
    "thanks thank just only now up out down over back what whats which who whos whose where wheres when "
    "how hows why many much can could will would should need needs want like some one ones all any every "
    "everything current currently new again still more detail details info information right away yet "
    "instead quick quickly short thats theres lets s ok okay hi hello hey actually really going something "
    "anything";

constexpr std::string_view unchangedInPast = "set reset put split read cut";
constexpr std::pair<std::string_view, std::string_view> irregularPasts[] = {
    {"send", "sent"},    {"make", "made"},  {"write", "wrote"}, {"go", "went"},
    {"pay", "paid"},     {"buy", "bought"}, {"sell", "sold"},   {"run", "ran"},
    {"hide", "hid"},     {"leave", "left"}, {"take", "took"},   {"give", "gave"},
    {"hold", "held"},    {"lend", "lent"},  {"build", "built"}, {"submit", "submitted"},
    {"undo", "undid"},   {"get", "got"},    {"find", "found"},  {"transfer", "transferred"},
    {"freeze", "froze"},
};

bool isVowel(char letter) {
  return std::string_view("aeiou").contains(letter);
}

}  // namespace

Verb verbOf(std::string_view word) {
  static const auto verbs = [] {
    std::unordered_map<std::string_view, Verb> all;
    for (const VerbGroup& group : verbGroups) {
      for (const std::string_view each : split(group.words, ' ')) {
        all[each] = group.verb;
      }
    }
    return all;
  }();
  const auto found = verbs.find(word);
  return found == verbs.end() ? Verb() : found->second;
}

std::string stemOf(std::string_view word) {
  // Stemming twice gives "statuses" and "status" the same result.
  std::string wordStem(stem(stem(word)));
  if (wordStem.size() > 3 && wordStem.back() == wordStem[wordStem.size() - 2] && !isDigit(wordStem.back()))
    wordStem.pop_back();
  return wordStem;
}

std::vector<std::string> stemsOf(std::string_view text) {
  std::vector<std::string> stems;
  for (const std::string& word : nameWords(text)) {
    if (!isFiller(word)) stems.push_back(stemOf(word));
  }
  return stems;
}

std::span<const std::string> synonymsOf(std::string_view wordStem) {
  static const auto synonymsByStem = [] {
    std::map<std::string, std::vector<std::string>, std::less<>> all;
    for (const std::string_view group : synonymGroups) {
      for (const std::string_view word : split(group, ' ')) {
        std::ranges::transform(split(group, ' '), std::back_inserter(all[stemOf(word)]), stemOf);
      }
    }
    return all;
  }();
  const auto synonyms = synonymsByStem.find(wordStem);
  return synonyms == synonymsByStem.end() ? std::span<const std::string>() : synonyms->second;
}

bool isFiller(std::string_view word) {
  static const auto all = [] {
    std::unordered_set<std::string_view> words;
    for (const std::string_view list : {fillers, prepositions}) {
      std::ranges::copy(split(list, ' '), std::inserter(words, words.end()));
    }
    return words;
  }();
  return all.contains(word);
}

bool isPreposition(std::string_view word) {
  return among(word, prepositions);
}

bool isNegation(std::string_view word) {
  return among(word,
               "no not never dont doesnt didnt wont cant cannot shouldnt mustnt wouldnt isnt arent without "
               "nothing neither nor avoid except nevermind");
}

bool isHedge(std::string_view word) {
  return among(word,
               "if unless suppose supposing imagine pretend hypothetically assuming maybe perhaps might "
               "whether later someday eventually after once wait kidding example");
}

bool isPlural(std::string_view word) {
  return word.size() > 3 && word.ends_with('s') && !word.ends_with("ss") && !word.ends_with("us");
}

std::string pastTense(std::string_view verb) {
  for (const auto& [present, past] : irregularPasts) {
    if (verb == present) return std::string(past);
  }
  std::string past(verb);
  if (among(verb, unchangedInPast)) return past;
  if (verb.size() < 3 || verb.ends_with('e')) return past + "d";
  const bool followsVowel = isVowel(verb[verb.size() - 2]);
  if (verb.ends_with('y') && !followsVowel) past.back() = 'i';
  const bool doubles = followsVowel && std::ranges::count_if(verb, isVowel) == 1 &&
                       !std::string_view("wxy").contains(verb.back());
  if (doubles) past += verb.back();
  return past + "ed";
}

std::string labelOf(std::string_view name) {
  std::vector<std::string> words = nameWords(name);
  if (words.empty()) return std::string(name);
  words.front() = capitalized(words.front());
  for (std::string& word : words) {
    if (equalsIgnoringCase(word, "id")) word = "ID";
  }
  return join(words, " ");
}

}  // namespace mcpstack::planner::app
