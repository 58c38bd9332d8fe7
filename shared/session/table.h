#pragma once

#include "shared/session/host_page.h"

namespace mcpstack::session {

// A table in the transcript, which loads further pages from its approved source.
class Table {
 public:
  // Takes checked arguments of renderPaginatedResourceList, and shows the table with any rows they hold.
  static Result<Table> show(std::string_view id, JsonView arguments, const HostPage& page,
                            Commands& commands);

  // Asks the host for the next page, unless there is none or it is on its way.
  void loadMore(const HostPage& page, Commands& commands);
  Result<> takePage(std::int64_t status, std::string_view body, Commands& commands);

  [[nodiscard]] bool awaitsFirstPage() const { return rowCount_ == 0 && hasMore(); }
  // What the model is told. Its `page` is complete, so the table can be shown again from any route.
  [[nodiscard]] Json summary() const;

 private:
  [[nodiscard]] bool hasMore() const { return !exhausted_ && rowCount_ < maxRows_; }
  void showRows(JsonView rows, Commands& commands, const Json& error = {});

  std::string id_;
  Json columns_;
  // {source, params}, or null for a table that was given all its rows.
  Json spec_;
  std::string cursor_;
  std::size_t rowCount_ = 0;
  std::size_t maxRows_ = 0;
  bool exhausted_ = true;
  bool loading_ = false;
};

}  // namespace mcpstack::session
