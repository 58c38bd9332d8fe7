#include "native/agent/link_filter.h"

#include <array>
#include <format>

#include "shared/core/text.h"

namespace mcpstack::agent {
namespace {

constexpr std::size_t missing = std::string_view::npos;
constexpr std::array<std::string_view, 3> addressStarts{"http://", "https://", "www."};

// The run of its first character that the text starts with.
std::string_view leadingRun(std::string_view text) {
  return text.substr(0, text.find_first_not_of(text.substr(0, 1)));
}

}  // namespace

std::string LinkFilter::operator()(std::string_view delta, bool ended) {
  pending_ += delta;
  std::string output;
  std::string_view rest = pending_;
  std::size_t newline = rest.find('\n');
  while (!rest.empty()) {
    if (newline == 0) {
      output += '\n';
      rest.remove_prefix(1);
      newline = rest.find('\n');
      atLineStart_ = true;
      continue;
    }
    const std::optional<Piece> piece = read({rest.substr(0, newline), ended || newline != missing});
    if (!piece) break;
    output += piece->output;
    rest.remove_prefix(piece->length);
    if (newline != missing) newline -= piece->length;
    atLineStart_ = false;
  }
  pending_.erase(0, pending_.size() - rest.size());
  return output;
}

std::optional<LinkFilter::Piece> LinkFilter::read(Line line) {
  if (atLineStart_) {
    const std::string_view start = trim(line.text);
    if (!fence_.empty() || start.starts_with("```") || start.starts_with("~~~")) return readFenced(line);
    const bool mayOpenFence =
        std::string_view("```").starts_with(start) || std::string_view("~~~").starts_with(start);
    if (mayOpenFence && !line.whole) return std::nullopt;
  }

  switch (line.text.front()) {
    case '`':
      return readCode(line);
    case '[':
      return readLink(line);
    case ']':
      return readTarget(line);
    case '\\':
      if (line.text.size() == 1 && !line.whole) return std::nullopt;
      if (line.text.starts_with("\\`") || line.text.starts_with("\\\\"))
        return Piece{2, std::string(line.text.substr(0, 2))};
      return Piece{1, "\\"};
    default:
      return readAddress(line);
  }
}

std::optional<LinkFilter::Piece> LinkFilter::readFenced(Line line) {
  if (!line.whole) return std::nullopt;
  const std::string_view text = trim(line.text);
  const std::string_view marks = leadingRun(text);
  if (!fence_.empty()) {
    if (marks == text && marks.starts_with(fence_)) fence_.clear();
  } else if (marks.starts_with('`') && text.substr(marks.size()).contains('`')) {
    // Such a line starts with inline code.
    atLineStart_ = false;
    return read(line);
  } else {
    fence_ = marks;
  }
  return Piece{line.text.size(), std::string(line.text)};
}

std::optional<LinkFilter::Piece> LinkFilter::readCode(Line line) {
  const std::string_view opening = leadingRun(line.text);
  for (std::size_t at = line.text.find('`', opening.size()); at != missing;) {
    const std::size_t end = at + leadingRun(line.text.substr(at)).size();
    if (end - at == opening.size() && (line.whole || end < line.text.size())) {
      return Piece{end, std::string(line.text.substr(0, end))};
    }
    at = line.text.find('`', end);
  }
  if (!line.whole) return std::nullopt;
  return Piece{opening.size(), std::string(opening)};
}

// Drops the brackets too where the link is a simple one. readTarget deals with all others.
std::optional<LinkFilter::Piece> LinkFilter::readLink(Line line) const {
  const std::size_t close = line.text.find_first_of("[]", 1);
  if (close == missing && !line.whole) return std::nullopt;
  if (close == missing || line.text[close] == '[') return Piece{1, "["};

  const std::string_view tail = line.text.substr(close);
  const std::optional<Piece> target = readTarget({tail, line.whole});
  if (!target) return std::nullopt;
  if (target->length <= 2) return Piece{1, "["};

  const std::string_view label = line.text.substr(1, close - 1);
  const bool kept = target->output == tail.substr(0, target->length);
  return Piece{close + target->length,
               kept ? std::format("[{}{}", label, target->output) : LinkFilter(allows_)(label, true)};
}

// What follows "]" decides whether it ends a link, or defines one.
std::optional<LinkFilter::Piece> LinkFilter::readTarget(Line line) const {
  if (line.text.size() == 1 && !line.whole) return std::nullopt;
  if (line.text.starts_with("]:")) return Piece{2, "]\\:"};
  if (!line.text.starts_with("](")) return Piece{1, "]"};

  const std::size_t end = line.text.find(')');
  if (end == missing) return line.whole ? std::optional(Piece{2, "]\\("}) : std::nullopt;
  const std::string_view inside = trim(line.text.substr(2, end - 2));
  const bool allowed = allows_(inside.substr(0, inside.find(" \""))) && !inside.contains('[');
  return Piece{end + 1, allowed ? std::string(line.text.substr(0, end + 1)) : "] "};
}

std::optional<LinkFilter::Piece> LinkFilter::readAddress(Line line) const {
  const std::string start = lowercase(line.text.substr(0, 8));
  const auto begins = [&](std::string_view marker) { return start.starts_with(marker); };
  const auto mayBegin = [&](std::string_view marker) { return marker.starts_with(start); };
  if (std::ranges::none_of(addressStarts, begins)) {
    if (!line.whole && std::ranges::any_of(addressStarts, mayBegin)) return std::nullopt;
    return Piece{1, std::string(line.text.substr(0, 1))};
  }

  const std::size_t end = line.text.find_first_of(" \t<>`[]");
  if (end == missing && !line.whole) return std::nullopt;
  std::string_view address = line.text.substr(0, end);
  address = address.substr(0, address.find_last_not_of(".,;:!?)*_\"'") + 1);
  return Piece{address.size(), allows_(address) ? std::string(address) : std::format("`{}`", address)};
}

}  // namespace mcpstack::agent
