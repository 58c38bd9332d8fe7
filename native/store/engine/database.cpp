#include "native/store/engine/database.h"

#include "native/store/engine/connection.h"
#include "native/store/engine/read_scope.h"
#include "native/store/schema/migrations.h"

namespace mcpstack::store {
namespace {

constexpr std::size_t maxIdleReaders = 64;
constexpr int maxBatchWrites = 64;
// How long a write waits for another process to release the file.
constexpr std::chrono::seconds lockTimeout{5};
constexpr std::chrono::milliseconds lockRetryInterval{10};

}  // namespace

Database::Database(std::filesystem::path file)
    : file_(std::move(file)), writer_(std::make_shared<Connection>(file_)) {
  refuseNewerFormat(writer_);
  writer_->runScript("PRAGMA journal_mode = WAL; PRAGMA synchronous = FULL");
  // What is deleted is overwritten, and a log that grew during a backup shrinks again.
  writer_->runScript("PRAGMA secure_delete = ON; PRAGMA journal_size_limit = 16777216");
  migrate(writer_);
  // Foreign keys come on only now, or a migration that rebuilds a table would delete the rows that refer to
  // it.
  writer_->runScript("PRAGMA foreign_keys = ON");
  // SQLite would wait with our mutex held, so that each queued write added its wait to the next one's.
  writer_->runScript("PRAGMA busy_timeout = 0");
}

Sql Database::read() {
  if (std::optional<Sql> shared = ReadScope::share(*this)) return *std::move(shared);

  std::shared_ptr<Connection> reader;
  {
    const std::scoped_lock lock(readersMutex_);
    if (!idleReaders_.empty()) {
      reader = std::move(idleReaders_.back());
      idleReaders_.pop_back();
    }
  }
  if (!reader) {
    reader = std::make_shared<Connection>(file_);
    // Each reader has a page cache of its own, here of 1 MiB, and a burst opens dozens of readers.
    reader->runScript("PRAGMA query_only = ON; PRAGMA cache_size = -1024");
  }

  auto returnToPool = [this, reader](Connection* /*unused*/) {
    const std::scoped_lock lock(readersMutex_);
    if (idleReaders_.size() < maxIdleReaders && !reader->inTransaction()) idleReaders_.push_back(reader);
  };
  return Sql(std::shared_ptr<Connection>(reader.get(), std::move(returnToPool)));
}

void Database::transact(const std::function<bool(Transaction&)>& work) {
  ++waitingWriters_;
  std::unique_lock lock(writerMutex_);
  --waitingWriters_;

  const auto deadline = std::chrono::steady_clock::now() + lockTimeout;
  while (!batch_) {
    try {
      Transaction(writer_).run("BEGIN IMMEDIATE");
      batch_ = std::make_shared<Batch>();
    } catch (const StoreError&) {
      if (std::chrono::steady_clock::now() >= deadline) throw;
      batchEnded_.wait_for(lock, lockRetryInterval);
    }
  }
  const std::shared_ptr<Batch> batch = batch_;

  std::exception_ptr thrown;
  try {
    runInSavepoint(work);
  } catch (...) {
    thrown = std::current_exception();
  }

  // Some failures, such as a full disk, make SQLite roll back the whole batch.
  if (waitingWriters_ == 0 || ++batch->writes >= maxBatchWrites || !writer_->inTransaction()) endBatch();
  batchEnded_.wait(lock, [&] { return batch->ended; });

  if (thrown) std::rethrow_exception(thrown);
  if (!batch->failure.empty()) throw StoreError(batch->failure);
}

void Database::runInSavepoint(const std::function<bool(Transaction&)>& work) {
  Transaction transaction(writer_);
  const auto undo = [&] {
    if (!writer_->inTransaction()) return;
    transaction.run("ROLLBACK TO work");
    transaction.run("RELEASE work");
  };

  transaction.run("SAVEPOINT work");
  bool keep = false;
  try {
    keep = work(transaction);
  } catch (...) {
    undo();
    throw;
  }
  if (keep) {
    transaction.run("RELEASE work");
  } else {
    undo();
  }
}

void Database::endBatch() {
  const std::shared_ptr<Batch> batch = std::exchange(batch_, nullptr);
  try {
    Transaction(writer_).run("COMMIT");
  } catch (const std::exception& error) {
    batch->failure = error.what();
  }
  ReadScope::noteCommit();
  batch->ended = true;
  batchEnded_.notify_all();
  if (writer_->inTransaction()) Transaction(writer_).run("ROLLBACK");
}

}  // namespace mcpstack::store
