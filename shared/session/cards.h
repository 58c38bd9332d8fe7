#pragma once

#include "shared/session/table.h"
#include "shared/session/transcript.h"

namespace mcpstack::session {

// Shows the cards that render calls put in the transcript, each of them once.
class Cards {
 public:
  Cards(Commands& commands, const HostPage& page) : commands_(commands), page_(page) {}

  // Shows the card of a render call, whose arguments must have passed HostPage::checkCall.
  Result<> show(const ToolCall& call, JsonView arguments);
  // Shows the card of a call that succeeded before a reload. A table waits to be asked for its rows.
  void restore(const ToolCall& call);
  // Forgets the cards of calls that have left the transcript, since a later call may reuse such an id.
  void forgetAllBut(Transcript& transcript);
  Table* findTable(std::string_view id);

 private:
  Commands& commands_;
  const HostPage& page_;
  // The key is the call's id. Only a table has state, so any other card has an empty value.
  std::map<std::string, std::optional<Table>, std::less<>> shown_;
};

}  // namespace mcpstack::session
