#pragma once

#include "native/operations/views/page.h"
#include "native/store/engine/paging.h"
#include "shared/core/result.h"

namespace mcpstack::operations {

struct Paged {
  std::optional<std::int64_t> limit;
  std::optional<std::string> cursor;

  [[nodiscard]] std::size_t pageSize() const { return static_cast<std::size_t>(limit.value_or(100)); }

  // Pages a short list that is held whole. The cursor is the id of the last item given.
  template <class Item>
  Result<views::Page<Item>> pageOf(std::vector<Item> items) const {
    if (cursor) {
      const auto last = std::ranges::find(items, *cursor, &Item::id);
      if (last == items.end()) return badCursor();
      items.erase(items.begin(), last + 1);
    }
    if (items.size() <= pageSize()) return views::Page<Item>{std::move(items)};
    items.resize(pageSize());
    std::string next = items.back().id;
    return views::Page<Item>{std::move(items), std::move(next)};
  }

  // Pages a history by its keys, so that new rows never shift a page. `read` takes a store::Slice.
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
  static std::unexpected<Error> badCursor();
  static std::string cursorAt(store::Position position);
  // One row more than a page, to learn whether another follows.
  [[nodiscard]] Result<store::Slice> slice(std::optional<TimeRange> range, Instant now) const;
};

}  // namespace mcpstack::operations
