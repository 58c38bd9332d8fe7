#pragma once

#include "native/operations/framework/arguments.h"
#include "native/operations/views/page.h"
#include "native/store/engine/paging.h"
#include "shared/core/result.h"

namespace mcpstack::operations {

// The arguments and the paging of an operation that returns a list.
struct Paged {
  ARGUMENT(std::optional<std::int64_t>, limit,
           {.description = "Items in a page. The default is 100.", .minimum = 1, .maximum = 1000});
  ARGUMENT(std::optional<std::string>, cursor, {.description = "The nextCursor of the page before."});

  [[nodiscard]] std::size_t pageSize() const { return static_cast<std::size_t>(limit.value_or(100)); }

  // Returns one page of a short list that is held in memory. The cursor is the id of the last item returned.
  template <class Item>
  Result<views::Page<Item>> pageOf(std::vector<Item> items) const {
    if (cursor) {
      const auto last = std::ranges::find(items, *cursor, &Item::id);
      if (last == items.end()) return badCursorError();
      items.erase(items.begin(), last + 1);
    }
    if (items.size() <= pageSize()) return views::Page<Item>{std::move(items)};
    items.resize(pageSize());
    std::string next = items.back().id;
    return views::Page<Item>{std::move(items), std::move(next)};
  }

  // Returns one page of a log, newest first. The cursor is a row's time and id, so new rows never shift a
  // page. `read` returns the rows of a store::Slice.
  template <class Read, class Item = std::invoke_result_t<Read, store::Slice>::value_type>
  Result<views::Page<Item>> history(std::optional<TimeRange> range, Instant now, Read read) const {
    views::Page<Item> page{read(TRY(slice(range, now)))};
    if (page.items.size() > pageSize()) {
      page.items.pop_back();
      page.nextCursor = cursorAt({page.items.back().at, std::optional(page.items.back().id).value()});
    }
    return page;
  }

 private:
  static std::unexpected<Error> badCursorError();
  static std::string cursorAt(store::Position position);
  // Selects one row more than a page, to learn whether another page follows.
  [[nodiscard]] Result<store::Slice> slice(std::optional<TimeRange> range, Instant now) const;
};

}  // namespace mcpstack::operations
