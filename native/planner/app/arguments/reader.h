#pragma once

#include "native/planner/app/clause.h"
#include "native/planner/app/memory.h"

namespace mcpstack::planner::app {

// A required argument for which the request gave no single value.
struct MissingArgument {
  const Parameter* parameter = nullptr;
  // The values that the argument might have.
  std::vector<KnownItem> options;
  // The words with which the user described the thing, if nothing known so far matches them.
  std::string description;
};

// How well one tool answers one clause, and with which arguments.
struct ToolMatch {
  const ToolInfo* info = nullptr;
  Json arguments = Json::object();
  // If several things were named and the tool takes one, it is called once for each of `repeats`, as this
  // parameter.
  const Parameter* repeated = nullptr;
  std::vector<Json> repeats;
  std::vector<MissingArgument> missingArguments;
  // The words of the clause that nothing explains.
  Words leftOver;
  // How many arguments the clause itself gave. Loose words taken as text count for less.
  double given = 0;
  double score = 0;
  // Whether the clause is a command that begins with a verb of this tool.
  bool isCommanded = false;
  // Whether an id came from the app's context.
  bool usesScreen = false;
};

// Takes a tool's arguments from a clause, and then from memory.
class ArgumentReader {
 public:
  ArgumentReader(const ToolInfo& info, const Clause& clause, const Memory& memory);

  ToolMatch read();

 private:
  using Value = std::optional<Json>;
  struct WordRange {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // Up to three neighbouring words, joined into one.
  struct Phrase {
    WordRange range;
    std::string wordStem;
    std::span<const std::string> synonyms;
  };

  // These are defined in reader.cpp.
  [[nodiscard]] const Word& at(std::size_t position) const { return wordAt(clause_.words, position); }
  [[nodiscard]] bool isOpen(const Parameter& parameter) const;
  [[nodiscard]] bool isFree(std::size_t position) const;
  [[nodiscard]] bool names(std::size_t position, const Parameter& parameter) const;
  [[nodiscard]] bool describesTool(std::size_t position) const {
    return position < describesTool_.size() && describesTool_[position];
  }
  [[nodiscard]] std::size_t findNameStart() const;
  // Rates how strongly the words around a range tie it to the parameter: 2, 1 or 0, or -1 if they tie it to
  // another. A rating below `least` is returned without looking at the other parameters.
  [[nodiscard]] int tie(WordRange range, const Parameter& parameter, int least = 0) const;
  [[nodiscard]] bool isInsideName(WordRange range, const Parameter& parameter) const;
  void take(WordRange range);
  void give(const Parameter& parameter, Json value, double weight = 1);
  void readSpelled(const Parameter& parameter, int minTie);
  [[nodiscard]] Value spelledAt(WordRange& range, const Parameter& parameter) const;
  void recall(const Parameter& parameter);

  // These are defined in choices.cpp.
  void readChoice(const Parameter& parameter);
  void readPhrases();
  [[nodiscard]] std::optional<WordRange> findChoice(const Parameter& parameter, const Choice& choice,
                                                    bool loosely) const;
  void readFlag(const Parameter& parameter);

  // These are defined in ids.cpp.
  void readIds(const Parameter& parameter);
  [[nodiscard]] Value idAt(std::size_t position, const Parameter& parameter, std::string_view example) const;
  void readDescribedId(const Parameter& parameter);
  void recallId(const Parameter& parameter);
  void giveIds(const Parameter& parameter, std::vector<Json> ids, double weight);

  // These are defined in texts.cpp.
  void readMarkedTexts();
  void readLooseTexts();
  void recallDraft();
  [[nodiscard]] const Parameter* openText(std::string_view preferredNames) const;
  [[nodiscard]] WordRange textFrom(std::size_t begin) const;
  // Returns the next unexplained words at or after a position. The range is empty if there are none.
  [[nodiscard]] WordRange looseRange(std::size_t from) const;
  void giveText(const Parameter& parameter, WordRange range, double weight);

  const ToolInfo& info_;
  const Clause& clause_;
  const Memory& memory_;
  // These two have a flag for each word of the clause.
  std::vector<bool> taken_;
  std::vector<bool> describesTool_;
  // The phrases are read only once a choice needs them.
  std::vector<Phrase> phrases_;
  // The position at which a name or a topic starts, if the tool has a use for one.
  std::size_t nameStart_ = 0;
  ToolMatch match_;
};

}  // namespace mcpstack::planner::app
