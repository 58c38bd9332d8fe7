#pragma once

#include "native/planner/app/clause.h"
#include "native/planner/app/memory.h"

namespace mcpstack::planner::app {

// A required argument that the request did not settle.
struct Gap {
  const Parameter* parameter = nullptr;
  // What it might be.
  std::vector<Known> options;
  // The user described the thing in words that nothing known so far matches.
  std::string description;
};

// One tool as the answer to one clause.
struct Fit {
  const Ability* ability = nullptr;
  Json arguments = Json::object();
  // When several things were named and the tool takes one, it is called for each.
  const Parameter* repeated = nullptr;
  std::vector<Json> repeats;
  std::vector<Gap> gaps;
  // The words that nothing explains.
  Words leftOver;
  // How many arguments the clause itself gave. Loose words taken as text count for less.
  double given = 0;
  double score = 0;
  // The clause begins with a verb of this tool.
  bool isOrdered = false;
  // An id came from the app's context.
  bool usesScreen = false;
};

// Takes a tool's arguments from a clause, and then from memory.
class ArgumentReader {
 public:
  ArgumentReader(const Ability& ability, const Clause& clause, const Memory& memory);

  Fit read();

 private:
  using Value = std::optional<Json>;
  struct Run {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  // Up to three words, run together as one.
  struct Phrase {
    Run run;
    std::string root;
    std::span<const std::string> synonyms;
  };

  // reader.cpp
  [[nodiscard]] const Word& at(std::size_t position) const { return wordAt(clause_.words, position); }
  [[nodiscard]] bool isOpen(const Parameter& parameter) const;
  [[nodiscard]] bool isFree(std::size_t position) const;
  [[nodiscard]] bool names(std::size_t position, const Parameter& parameter) const;
  [[nodiscard]] bool describesTool(std::size_t position) const {
    return position < describesTool_.size() && describesTool_[position];
  }
  [[nodiscard]] std::size_t findNameStart() const;
  // How strongly the words around a run tie it to the parameter: 2, 1, 0, or -1 if they tie it to another.
  // Below `least`, the other parameters are not looked at.
  [[nodiscard]] int tie(Run run, const Parameter& parameter, int least = 0) const;
  [[nodiscard]] bool isInsideName(Run run, const Parameter& parameter) const;
  void take(Run run);
  void give(const Parameter& parameter, Json value, double weight = 1);
  void readSpelled(const Parameter& parameter, int leastTie);
  [[nodiscard]] Value spelledAt(Run& run, const Parameter& parameter) const;
  void recall(const Parameter& parameter);

  // choices.cpp
  void readChoice(const Parameter& parameter);
  void readPhrases();
  [[nodiscard]] std::optional<Run> findChoice(const Parameter& parameter, const Choice& choice,
                                              bool loosely) const;
  void readFlag(const Parameter& parameter);

  // ids.cpp
  void readIds(const Parameter& parameter);
  [[nodiscard]] Value idAt(std::size_t position, const Parameter& parameter, std::string_view example) const;
  void readDescribedId(const Parameter& parameter);
  void recallId(const Parameter& parameter);
  void giveIds(const Parameter& parameter, std::vector<Json> ids, double weight);

  // texts.cpp
  void readMarkedTexts();
  void readLooseTexts();
  void recallDraft();
  [[nodiscard]] const Parameter* openText(std::string_view preferredNames) const;
  [[nodiscard]] Run textFrom(std::size_t begin) const;
  // The next unexplained words at or after a position. Empty when there are none.
  [[nodiscard]] Run looseRun(std::size_t from) const;
  void giveText(const Parameter& parameter, Run run, double weight);

  const Ability& ability_;
  const Clause& clause_;
  const Memory& memory_;
  // By position.
  std::vector<bool> taken_;
  std::vector<bool> describesTool_;
  // Read when the first choice needs them.
  std::vector<Phrase> phrases_;
  // Where a name or a topic starts, if the tool has a use for one.
  std::size_t nameStart_ = 0;
  Fit fit_;
};

}  // namespace mcpstack::planner::app
