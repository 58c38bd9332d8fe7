#pragma once

#include "shared/session/table.h"
#include "shared/session/transcript.h"

namespace mcpstack::session {

// The insights, charts and tables that render calls put in the transcript. Each is shown once.
class Cards {
 public:
  Cards(Commands& commands, const HostPage& page) : commands_(commands), page_(page) {}

  // Takes checked arguments.
  Result<> show(const ToolCall& call, JsonView arguments);
  // Shows the card of a call that succeeded before a reload. A table waits to be asked for its rows.
  void restore(const ToolCall& call);
  // A later call may have the id of one that is gone, and shows a card of its own.
  void forgetAllBut(Transcript& transcript);
  Table* findTable(std::string_view id);

 private:
  Commands& commands_;
  const HostPage& page_;
  // By call id. Only a table has state.
  std::map<std::string, std::optional<Table>, std::less<>> shown_;
};

}  // namespace mcpstack::session
