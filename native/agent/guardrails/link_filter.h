#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>

namespace mcpstack::agent {

// Takes the links that are not allowed out of streaming Markdown. A link leaves its label, a bare address
// becomes code, and code keeps its text. The result does not depend on how the text was cut into deltas.
//
// Code is left alone, so a client must never read as prose what was taken for code here. Whatever could be
// read in two ways is therefore rewritten: fences move to the margin, and HTML and stray marks are escaped.
class LinkFilter {
 public:
  using Allows = std::function<bool(std::string_view target)>;

  // Whether a refused link to another site keeps its address visible, as code after its label.
  enum class Refused : std::uint8_t { hidden, shown };

  explicit LinkFilter(Allows allows, Refused refused = Refused::hidden)
      : allows_(std::move(allows)), refused_(refused) {}

  // Takes the next piece of text, and returns the output that later text can no longer change.
  std::string operator()(std::string_view delta, bool ended);

 private:
  struct Piece {
    std::size_t length = 0;
    std::string output;
    // This text replaces the piece in the input and is filtered again. It must be shorter than the piece.
    std::string readAgain;
  };

  // The rest of the current line, without its newline. Each read function returns nothing if it needs more
  // text.
  struct Line {
    std::string_view text;
    bool whole = false;
  };

  std::optional<Piece> read(Line line);
  std::optional<Piece> readFenced(Line line);
  [[nodiscard]] std::optional<Piece> readProse(Line line) const;
  [[nodiscard]] std::optional<Piece> readCode(Line line) const;
  [[nodiscard]] std::optional<Piece> readLink(Line line) const;
  [[nodiscard]] std::optional<Piece> readAngle(Line line) const;
  [[nodiscard]] std::optional<Piece> readAddress(Line line) const;

  [[nodiscard]] bool keeps(std::string_view target) const;
  [[nodiscard]] std::string refusedLinkText(std::string_view label, std::string_view target) const;
  [[nodiscard]] std::string asCode(std::string_view text) const;
  [[nodiscard]] Piece unwrap(std::size_t length, std::string_view inside) const;
  static std::optional<Piece> endLink(Line line, Piece link);

  Allows allows_;
  Refused refused_;
  std::string pending_;
  std::size_t nextReadSize_ = 0;
  // The backticks or tildes that opened the current code block, and how far they were indented.
  std::string fence_;
  std::size_t fenceIndent_ = 0;
  bool atLineStart_ = true;
  char lastOutput_ = '\n';
};

// Punctuation that may follow an address without being part of it.
inline constexpr std::string_view closingPunctuation = ".,;:!?)*_\"'";

}  // namespace mcpstack::agent
