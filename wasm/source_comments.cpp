#include "wasm/source_comments.h"

#include <fstream>

#include "shared/core/text.h"

namespace mcpstack {
namespace {

constexpr std::string_view commentMark = "// ";

bool declaresField(std::string_view line, std::string_view field) {
  if (!line.ends_with(';')) return false;
  const std::string_view declaration = line.substr(0, std::min(line.find(" = "), line.size() - 1));
  const std::string_view name = declaration.substr(declaration.rfind(' ') + 1);
  return name == field || name == std::string(field) + '_';
}

}  // namespace

bool SourceComments::read(const char* path) {
  std::ifstream file(path);
  for (std::string line; std::getline(file, line);) {
    lines_.push_back(line);
  }
  return file.eof();
}

std::size_t SourceComments::findRecord(std::string_view record) const {
  const std::string opening = "struct " + std::string(record) + ' ';
  std::size_t line = 0;
  while (line < lines_.size() && !lines_[line].starts_with(opening)) {
    ++line;
  }
  return line;
}

std::vector<std::string> SourceComments::above(std::size_t line) const {
  std::vector<std::string> comment;
  while (line > 0 && trim(lines_[line - 1]).starts_with(commentMark)) {
    --line;
    comment.emplace(comment.begin(), trim(lines_[line]).substr(commentMark.size()));
  }
  return comment;
}

std::vector<std::string> SourceComments::onRecord(std::string_view record) const {
  const std::size_t line = findRecord(record);
  return line < lines_.size() ? above(line) : std::vector<std::string>();
}

std::vector<std::string> SourceComments::onField(std::string_view record, std::string_view field) const {
  for (std::size_t line = findRecord(record); line < lines_.size() && lines_[line] != "};"; ++line) {
    if (declaresField(lines_[line], field)) return above(line);
  }
  return {};
}

}  // namespace mcpstack
