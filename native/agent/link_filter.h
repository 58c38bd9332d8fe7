#pragma once

#include <functional>
#include <optional>
#include <string>

namespace mcpstack::agent {

// Takes the links that are not allowed out of streaming Markdown. A link leaves its label, a bare address
// becomes code, and code stays as it is. The result does not depend on how the text was cut into deltas.
class LinkFilter {
 public:
  using Allows = std::function<bool(std::string_view target)>;

  explicit LinkFilter(Allows allows) : allows_(std::move(allows)) {}

  // Gives the text that is certain by now.
  std::string operator()(std::string_view delta, bool ended);

 private:
  struct Piece {
    std::size_t length = 0;
    std::string output;
  };

  // The rest of the current line, without its newline. Each reader gives nothing if it must see more.
  struct Line {
    std::string_view text;
    bool whole = false;
  };

  std::optional<Piece> read(Line line);
  std::optional<Piece> readFenced(Line line);
  [[nodiscard]] std::optional<Piece> readLink(Line line) const;
  [[nodiscard]] std::optional<Piece> readTarget(Line line) const;
  [[nodiscard]] std::optional<Piece> readAddress(Line line) const;
  static std::optional<Piece> readCode(Line line);

  Allows allows_;
  std::string pending_;
  // The backticks or tildes that opened the code block that the text is in.
  std::string fence_;
  bool atLineStart_ = true;
};

}  // namespace mcpstack::agent
