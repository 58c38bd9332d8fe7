#include "native/server/housekeeping.h"

#include "native/base/clock.h"
#include "native/store/guard.h"

namespace mcpstack::server {

std::jthread startHousekeeping(store::Database& database, store::Retention retention) {
  return std::jthread([&database, retention](const std::stop_token& stop) {
    std::mutex mutex;
    std::unique_lock lock(mutex);
    std::condition_variable_any never;
    while (!stop.stop_requested()) {
      // A failure is logged, and the next round takes up what is left.
      const auto swept = store::guarded(
          [&]() -> Result<store::Swept> { return store::sweep(database, retention, systemTime(), stop); });
      if (swept && *swept != store::Swept{}) {
        log::write(log::Level::info, "Deleted old data.", R"(,"deleted":)" + toJson(*swept).dump());
      }
      never.wait_for(lock, stop, std::chrono::hours(1), [] { return false; });
    }
  });
}

}  // namespace mcpstack::server
