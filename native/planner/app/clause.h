#pragma once

#include <optional>

#include "native/planner/app/tool_info.h"
#include "native/planner/app/word.h"

namespace mcpstack::planner::app {

// One thing that is asked for.
struct Clause {
  enum class Mood : std::uint8_t { command, question, statement, negated };

  Mood mood = Mood::statement;
  // The words of a command start with its verb.
  Words words;
  // The text that followed "saying" or a colon. It is never read as an instruction.
  std::optional<std::string> dictated;
  // Whether another part of the message makes this clause conditional, or takes it back.
  bool inDoubt = false;
  // Whether the message goes on with something like "but don't save it".
  bool draftOnly = false;
  // The tools that the clause is ranked against.
  ToolInfos candidates;

  [[nodiscard]] bool has(std::string_view any) const;
};

using Clauses = std::vector<Clause>;

// The limit covers all the requests of one message together, not counting dictated text.
inline constexpr std::size_t maxRequestWords = 100;

// Splits a message into clauses, or returns nothing if it asks for too much. A negated clause is returned
// only if the message has no other. The tools tell which words are verbs.
std::optional<Clauses> readClauses(Words words, const ToolInfos& infos);

}  // namespace mcpstack::planner::app
