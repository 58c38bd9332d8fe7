#include "native/operations/framework/paging.h"

#include "native/store/tables/traffic.h"
#include "shared/core/text.h"

namespace mcpstack::operations {

std::unexpected<Error> Paged::badCursorError() {
  return invalid("The cursor does not belong to this list. Start again without it.");
}

std::string Paged::cursorAt(store::Position position) {
  return std::to_string(position.at.time_since_epoch().count()) + '.' + std::to_string(position.id);
}

Result<store::Slice> Paged::slice(std::optional<TimeRange> range, Instant now) const {
  store::Slice slice{.limit = static_cast<std::int64_t>(pageSize()) + 1};
  if (range) slice.since = store::Window::of(*range, now).start;
  if (cursor) {
    const auto parts = split(*cursor, '.');
    const auto at = parseInteger(parts.front());
    const auto id = parseInteger(parts.back());
    if (parts.size() != 2 || !at || !id) return badCursorError();
    slice.after = {Instant(std::chrono::milliseconds(*at)), *id};
  }
  return slice;
}

}  // namespace mcpstack::operations
