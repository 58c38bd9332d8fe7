#include "shared/session/commands.h"

namespace mcpstack::session {

void Commands::write(const std::string_view& type, const Json& fields) {
  flushText();
  written_.append(written_.empty() ? "[" : ",").append(R"({"type":")").append(type).push_back('"');
  if (fields.size() == 0) {
    written_.push_back('}');
    return;
  }
  // The fields' opening brace becomes the comma after the type.
  const std::size_t brace = written_.size();
  fields.appendTo(written_, LongNumbers::quoted);
  written_[brace] = ',';
}

void Commands::appendText(std::string_view messageId, std::string_view delta) {
  if (messageId != textId_) {
    flushText();
    textId_ = messageId;
  }
  text_ += delta;
}

void Commands::writeIfChanged(const std::string_view& type, Json fields, Json& last) {
  if (fields == last) return;
  write(type, fields);
  last = std::move(fields);
}

void Commands::flushText() {
  if (text_.empty()) return;
  add(AppendText{textId_, std::exchange(text_, {})});
}

std::string Commands::take() {
  flushText();
  written_.append(written_.empty() ? "[]" : "]");
  return std::exchange(written_, {});
}

}  // namespace mcpstack::session
