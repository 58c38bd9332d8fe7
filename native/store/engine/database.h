#pragma once

#include <atomic>
#include <condition_variable>
#include <filesystem>
#include <functional>
#include <mutex>

#include "native/store/engine/sql.h"

namespace mcpstack::store {

// A SQLite database in WAL mode, with one writer and pooled readers. Safe to share between threads.
class Database {
 public:
  // Creates or migrates the file. One written by a newer release is refused untouched.
  explicit Database(std::filesystem::path file);

  // Returns a reader, which sees every write that has returned.
  [[nodiscard]] Sql read();

  // Runs work(Transaction&) while no other write runs, and returns once its changes are on disk. They are
  // rolled back if `work` throws or returns an error. `work` must not use the network or call write again.
  template <class Work>
  auto write(Work work) {
    using Outcome = std::invoke_result_t<Work, Transaction&>;
    if constexpr (std::is_void_v<Outcome>) {
      transact([&](Transaction& transaction) {
        work(transaction);
        return true;
      });
    } else {
      std::optional<Outcome> outcome;
      transact([&](Transaction& transaction) {
        outcome.emplace(work(transaction));
        if constexpr (isInstanceOf<Outcome, std::expected>) return outcome->has_value();
        return true;
      });
      return *std::move(outcome);
    }
  }

 private:
  // Writes that arrive together share one commit, and so one wait for the disk.
  struct Batch {
    int writes = 0;
    bool ended = false;
    std::string failure;
  };

  void transact(const std::function<bool(Transaction&)>& work);
  void runInSavepoint(const std::function<bool(Transaction&)>& work);
  void endBatch();

  std::filesystem::path file_;

  std::mutex writerMutex_;
  std::condition_variable batchEnded_;
  std::atomic<int> waitingWriters_ = 0;
  std::shared_ptr<Connection> writer_;
  std::shared_ptr<Batch> batch_;

  std::mutex readersMutex_;
  std::vector<std::shared_ptr<Connection>> idleReaders_;
};

}  // namespace mcpstack::store
