#include "native/docs/mdx.h"

#include <algorithm>
#include <array>
#include <format>
#include <map>
#include <set>
#include <utility>

#include "native/docs/tag.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

// The search for a closing mark is bounded, so that unclosed marks cannot make the work quadratic.
constexpr std::size_t maxTagNameLength = 80;
constexpr std::size_t maxSpanLength = 2000;
constexpr int maxAdmonitionDepth = 8;

std::size_t countLeading(std::string_view text, std::string_view marks) {
  return std::min(text.find_first_not_of(marks), text.size());
}

std::string_view firstLine(std::string_view text) {
  return text.substr(0, text.find('\n'));
}

// Returns the backticks or tildes that fence a code block on this line, even inside a quote or a list.
std::string_view fenceOf(std::string_view line) {
  line.remove_prefix(countLeading(line, " \t>-*.0123456789"));
  const std::size_t length = line.starts_with('~') ? countLeading(line, "~") : countLeading(line, "`");
  return length >= 3 && !line.substr(length).contains('`') ? line.substr(0, length) : "";
}

bool startsListItem(std::string_view text) {
  const std::size_t digits = countLeading(text, "0123456789");
  return text.substr(digits).starts_with(". ") || text.starts_with("- ") || text.starts_with("* ");
}

// Prose that happens to start a line with "import" has no quoted path.
bool startsModuleCode(std::string_view line) {
  if (line.starts_with("import ")) return line.contains('{') || line.contains(" '") || line.contains(" \"");
  return std::ranges::any_of(std::array{"export const ", "export default ", "export function ", "export {"},
                             [&](const char* start) { return line.starts_with(start); });
}

// Returns "Tip" for "tip", and "Own title" for "tip[Own title]" or "tip Own title".
std::string admonitionTitle(std::string_view opening) {
  const std::string_view kind = opening.substr(0, opening.find_first_of(" [{"));
  std::string_view title = trim(opening.substr(kind.size()));
  if (title.starts_with('[')) title = title.substr(1, title.rfind(']') - 1);
  if (!title.empty() && !title.starts_with('{')) return std::string(title);
  return kind.empty() ? "Note" : capitalized(kind);
}

class Flattener {
 public:
  Flattener(std::string_view source, const ImportReader& readImport)
      : rest_(source), readImport_(readImport) {
    for (std::size_t at = source.find("</"); at != std::string_view::npos; at = source.find("</", at + 2)) {
      const std::string_view name = source.substr(at + 2, maxTagNameLength);
      closedNames_.insert(name.substr(0, name.find('>')));
    }
  }

  std::string run() {
    while (!rest_.empty()) {
      readLine();
    }
    return std::move(markdown_);
  }

 private:
  std::string_view takeLine() {
    const std::string_view line = firstLine(rest_);
    rest_.remove_prefix(std::min(line.size() + 1, rest_.size()));
    return line;
  }

  void write(std::string_view text) {
    for (const std::string_view line : split(text, '\n')) {
      for (int depth = 0; depth < admonitions_; ++depth) {
        markdown_ += "> ";
      }
      markdown_.append(line).push_back('\n');
      afterBlank_ = trim(line).empty();
    }
  }

  void readLine() {
    const std::string_view text = trim(firstLine(rest_));
    const std::size_t indent = countLeading(rest_, " \t");
    if (text.empty()) return write(takeLine());
    const bool isIndentedCode = (indent >= 4 || rest_.starts_with('\t')) && afterBlank_ && !inList_;
    if (isIndentedCode && openTags_ == 0 && admonitions_ == 0) {
      write(takeLine());
      afterBlank_ = true;
      return;
    }

    // Children of a tag are indented for looks, which Markdown would take for code.
    if (afterTagLine_ || indent < margin_) margin_ = openTags_ > 0 ? indent : 0;
    afterTagLine_ = false;
    rest_.remove_prefix(margin_);
    if (indent == 0 || startsListItem(text)) inList_ = startsListItem(text);

    if (!fenceOf(text).empty()) return readCode();
    if (indent == 0 && afterBlank_ && startsModuleCode(text)) return readModuleCode();
    if (text.starts_with(":::")) return readAdmonitionMark();
    const std::string prose = readProse();
    afterTagLine_ = text.starts_with('<') && (text.ends_with('>') || trim(prose).empty());
    write(prose);
  }

  void readCode() {
    const std::string_view opening = takeLine();
    const std::string_view fence = fenceOf(opening);
    // Docusaurus treats an mdx-code-block as MDX, unless it is nested in another.
    const bool isMdx = opening.contains("mdx-code-block") && !inMdxBlock_;
    std::vector<std::string_view> lines;
    bool closed = false;
    while (!rest_.empty() && !closed) {
      const std::string_view line = takeLine();
      closed = fenceOf(line).starts_with(fence) && trim(line).ends_with(fence);
      if (!closed || !isMdx) lines.push_back(line.substr(std::min(margin_, countLeading(line, " \t"))));
    }
    if (!isMdx) return write(std::format("{}\n{}", opening, join(lines, "\n")));

    const std::string inner = join(lines, "\n");
    const std::string_view outer = std::exchange(rest_, inner);
    afterBlank_ = true;
    inMdxBlock_ = true;
    while (!rest_.empty()) {
      readLine();
    }
    inMdxBlock_ = false;
    rest_ = outer;
  }

  // Skips imports and exports, which end at a blank line outside all brackets, and records what is imported.
  void readModuleCode() {
    std::ptrdiff_t brackets = 0;
    while (!rest_.empty() && (brackets > 0 || !trim(firstLine(rest_)).empty())) {
      const std::string_view line = takeLine();
      brackets += std::ranges::count(line, '{') + std::ranges::count(line, '(');
      brackets -= std::ranges::count(line, '}') + std::ranges::count(line, ')');
      const std::size_t open = line.find_first_of("'\"");
      if (!line.starts_with("import ") || open == std::string_view::npos) continue;
      const std::string_view name = line.substr(std::string_view("import ").size());
      imports_[std::string(name.substr(0, name.find_first_of(" ,")))] =
          line.substr(open + 1, line.find(line[open], open + 1) - open - 1);
    }
  }

  void readAdmonitionMark() {
    const std::string_view line = trim(takeLine());
    const std::string_view opening = trim(line.substr(countLeading(line, ":")));
    if (opening.empty()) admonitions_ = std::max(admonitions_ - 1, 0);
    write("");
    if (opening.empty()) return;
    admonitions_ = std::min(admonitions_ + 1, maxAdmonitionDepth);
    write(std::format("**{}**\n", admonitionTitle(opening)));
  }

  // Reads one line, or more if a tag, a comment or a code span goes on past its end.
  std::string readProse() {
    std::string prose;
    const auto copy = [&](std::size_t count) {
      prose += rest_.substr(0, count);
      rest_.remove_prefix(std::min(count, rest_.size()));
    };
    for (;;) {
      copy(rest_.find_first_of("\n\\`<{"));
      if (rest_.empty() || rest_.starts_with('\n')) break;
      if (rest_.starts_with('`')) {
        copy(codeSpanLength());
      } else if (rest_.starts_with('\\')) {
        copy(rest_.starts_with("\\\n") ? 1 : 2);
      } else if (rest_.starts_with("{/* #") && trim(prose).starts_with('#')) {
        const std::string_view comment = takeThrough("*/}");
        prose += std::format("{{{}}}", split(comment, ' ')[1]);
      } else if (rest_.starts_with("{/*") || rest_.starts_with("<!--")) {
        takeThrough(rest_.starts_with('{') ? "*/}" : "-->");
      } else if (rest_.starts_with("{' '}") || rest_.starts_with("{\" \"}")) {
        takeThrough("}");
        prose += ' ';
      } else if (!rest_.starts_with('<') || !readElement(prose)) {
        copy(1);
      }
    }
    takeLine();
    return prose;
  }

  std::string_view takeThrough(std::string_view end) {
    const std::size_t found = rest_.find(end);
    const std::string_view taken =
        rest_.substr(0, found == std::string_view::npos ? rest_.size() : found + end.size());
    rest_.remove_prefix(taken.size());
    return taken;
  }

  [[nodiscard]] std::size_t codeSpanLength() const {
    const std::string_view ticks = rest_.substr(0, countLeading(rest_, "`"));
    const std::size_t end = rest_.substr(0, maxSpanLength).find(ticks, ticks.size());
    const bool isClosed = end != std::string_view::npos && !rest_.substr(0, end).contains("\n\n");
    return isClosed ? end + ticks.size() : ticks.size();
  }

  bool readElement(std::string& prose) {
    const std::optional<Tag> tag = readTag(rest_);
    // A tag that is never closed is prose, as in List<String>.
    if (!tag || (tag->opens() && !closedNames_.contains(tag->name))) return false;
    rest_.remove_prefix(tag->text.size());
    if (tag->opens() && tag->hidesContent()) {
      takeThrough(std::format("</{}>", tag->name));
      return true;
    }
    if (tag->opens()) ++openTags_;
    if (tag->closes()) openTags_ = std::max(openTags_ - 1, 0);
    const bool inTable = trim(prose).starts_with('|');
    const std::string markdown = markdownFor(*tag);
    prose += inTable ? replaceAll(markdown, "\n", " ") : markdown;
    return true;
  }

  std::string markdownFor(const Tag& tag) {
    const std::string_view name = tag.name;
    if (const auto import = imports_.find(name); import != imports_.end() && !tag.closes()) {
      if (const std::string page = readImport_(import->second); !page.empty()) return "\n" + page;
    }
    if (name == "code" || name == "kbd") return "`";
    if (name == "br" || name == "td" || name == "th") return " ";
    if (name == "a" && tag.opens()) {
      linkTarget_ = firstLine(rest_.substr(0, maxSpanLength)).contains("</a>") ? tag.attribute("href") : "";
      return linkTarget_.empty() ? "" : "[";
    }
    if (name == "a" && !linkTarget_.empty()) return std::format("](<{}>)", std::exchange(linkTarget_, ""));
    if (name == "img") return std::format("![{}](<{}>)", tag.attribute("alt"), tag.attribute("src"));
    if (name == "li" && tag.opens()) return "\n- ";
    if (tag.isBlock()) return "\n\n";

    // Tabs, cards and steps have their heading in an attribute.
    for (const std::string_view key : {"label", "title", "value"}) {
      const std::string_view label = tag.attribute(key);
      if (tag.opens() && !label.empty() && tag.isComponent()) return std::format("\n**{}**\n\n", label);
    }
    return "";
  }

  std::string_view rest_;
  const ImportReader& readImport_;
  std::set<std::string_view> closedNames_;
  std::map<std::string, std::string, std::less<>> imports_;
  std::string markdown_;
  std::string linkTarget_;
  std::size_t margin_ = 0;
  int admonitions_ = 0;
  int openTags_ = 0;
  bool afterBlank_ = true;
  bool afterTagLine_ = false;
  bool inList_ = false;
  bool inMdxBlock_ = false;
};

}  // namespace

std::string flattenMdx(std::string_view source, const ImportReader& readImport) {
  return Flattener(source, readImport).run();
}

}  // namespace mcpstack::docs
