#include "native/server/housekeeping.h"

#include <format>

#include "native/base/clock.h"
#include "native/store/anonymous_storage.h"
#include "native/store/guard.h"

namespace mcpstack::server {
namespace {

void warnOfAnonymousStorage(const store::Sql& sql, int limitMebibytes) {
  if (!store::isAnonymousStorageShort(sql, limitMebibytes)) return;
  log::warning(
      std::format("Anonymous visitors are near or at their limit of {} MiB, or half of it with one agent. "
                  "Raise --anonymous-storage, or delete old conversations with --keep-anonymous-threads.",
                  limitMebibytes));
}

}  // namespace

std::jthread startHousekeeping(store::Database& database, store::Retention retention,
                               int anonymousStorageMebibytes) {
  return std::jthread([&database, retention, anonymousStorageMebibytes](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!stop.stop_requested()) {
      // A failure is logged, and the next round takes up what is left.
      std::ignore = store::guarded([&]() -> Result<> {
        const store::Swept swept = store::sweep(database, retention, systemTime(), stop);
        if (swept != store::Swept{}) {
          log::write(log::Level::info, "Deleted old data.", R"(,"deleted":)" + toJson(swept).dump());
        }
        warnOfAnonymousStorage(database.read(), anonymousStorageMebibytes);
        return {};
      });
      never.wait_for(lock, stop, std::chrono::hours(1), [] { return false; });
    }
  });
}

}  // namespace mcpstack::server
