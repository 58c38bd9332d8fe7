#include "native/operations/common/url_queries.h"

namespace mcpstack::operations {

std::optional<std::string> withoutQuery(const std::optional<std::string>& address) {
  if (!address || !address->starts_with("http") || !address->contains('?')) return address;
  return address->substr(0, address->find('?')) + "?…";
}

void hideQueries(std::vector<PlannedChange>& changes) {
  for (PlannedChange& change : changes) {
    change.before = withoutQuery(change.before);
    change.after = withoutQuery(change.after);
  }
}

}  // namespace mcpstack::operations
