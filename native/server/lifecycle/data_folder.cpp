#include "native/server/lifecycle/data_folder.h"

#include <sys/file.h>
#include <sys/stat.h>

#include <cstring>
#include <format>
#include <fstream>

#include "native/server/lifecycle/draft_file.h"
#include "native/store/maintenance/backup.h"
#include "native/store/tables/accounts.h"
#include "native/store/tables/settings.h"

namespace mcpstack::server {
namespace {

constexpr std::string_view databaseName = "mcpstack.db";
constexpr std::string_view writeAheadLogName = "mcpstack.db-wal";
constexpr std::string_view keyName = "secret.key";

std::unexpected<Error> folderError(const std::filesystem::path& path, std::string_view cause) {
  return fail(Code::unavailable, std::format("Cannot use {}: {}.", path.string(), cause));
}

std::unexpected<Error> wrongKey(const std::filesystem::path& file) {
  return folderError(file, "it is missing, or is not the key of this database. Restore the two together");
}

// SQLite creates its files with the process's mask.
void keepNewFilesPrivate() {
  umask(S_IRWXG | S_IRWXO);
}

// Returns "" if the file is missing or empty.
std::string readKey(const std::filesystem::path& file) {
  std::string key;
  std::ifstream(file) >> key;
  return key;
}

Result<> writeKey(const std::filesystem::path& file, const std::string& key) {
  const DraftFile draft(file);
  if (!(std::ofstream(draft.path()) << key << std::flush)) return folderError(file, std::strerror(errno));
  return draft.publish();
}

}  // namespace

Result<std::unique_ptr<DataFolder>> DataFolder::open(const std::filesystem::path& path) {
  auto folder = std::make_unique<DataFolder>();
  TRY(folder->createAndLock(path));
  try {
    folder->database_ = std::make_unique<store::Database>(path / databaseName);
    TRY(folder->loadKey(path / keyName));
  } catch (const store::StoreError& failure) {
    return folderError(path / databaseName, failure.what());
  }
  return folder;
}

Result<std::filesystem::path> DataFolder::findDatabase(const std::filesystem::path& path) {
  std::filesystem::path file = path / databaseName;
  std::error_code error;
  if (std::filesystem::exists(file, error)) return file;
  if (error) return folderError(path, error.message());
  return fail(Code::not_found, "Cannot find " + file.string() + ". Give the server's folder with --data.");
}

Result<> DataFolder::backUp(const std::filesystem::path& path, const std::filesystem::path& backup) {
  const std::filesystem::path database = TRY(findDatabase(path));
  keepNewFilesPrivate();
  const DraftFile draft(backup);
  TRY(draft.checkDestination());
  try {
    store::copyDatabase(database, draft.path());
    if (!store::packKey(draft.path(), readKey(path / keyName))) return wrongKey(path / keyName);
  } catch (const store::StoreError& failure) {
    return fail(Code::unavailable, std::format("Cannot back up {}: {}.", database.string(), failure.what()));
  }
  return draft.publish();
}

Result<> DataFolder::restore(const std::filesystem::path& backup, const std::filesystem::path& path) {
  const auto unusable = [&](std::string_view cause) {
    return invalid(std::format("Cannot restore {}: {}.", backup.string(), cause));
  };
  std::ifstream source(backup, std::ios::binary);
  if (!source) return unusable(std::strerror(errno));

  DataFolder folder;
  TRY(folder.createAndLock(path));
  for (const std::string_view name : {databaseName, writeAheadLogName, keyName}) {
    if (std::error_code error; !std::filesystem::exists(path / name, error)) continue;
    return fail(Code::conflict,
                std::format("{} exists already. Restore into a new folder, or move the old one away.",
                            (path / name).string()));
  }

  const DraftFile draft(path / databaseName);
  if (source.peek() == EOF) return unusable("it is empty, or is a folder");
  if (!(std::ofstream(draft.path(), std::ios::binary) << source.rdbuf() << std::flush) ||
      source.peek() != EOF) {
    return folderError(path, std::strerror(errno));
  }
  try {
    TRY(writeKey(path / keyName, store::unpackKey(draft.path())));
  } catch (const store::StoreError& failure) {
    return unusable(failure.what());
  }
  return draft.publish();
}

Result<> DataFolder::createAndLock(const std::filesystem::path& path) {
  keepNewFilesPrivate();
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return folderError(path, error.message());

  lock_.reset(std::fopen((path / "lock").c_str(), "we"));
  if (!lock_) return folderError(path, std::strerror(errno));
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    return folderError(path, "another server is using it");
  }
  return {};
}

Result<> DataFolder::loadKey(const std::filesystem::path& file) {
  key_ = readKey(file);
  if (const auto expected = store::findSetting(database_->read(), store::keyDigestSetting)) {
    return digest(key_) == expected ? Result<>() : wrongKey(file);
  }

  // A key file without a database may be the only copy of another database's key, so it is never replaced.
  const std::string fresh = SecretBox::newKey();
  if (key_.empty()) {
    std::error_code error;
    if (std::filesystem::is_empty(file, error)) std::filesystem::remove(file, error);
    key_ = fresh;
    TRY(writeKey(file, key_));
  } else if (key_.size() != fresh.size() || !decodeBase64(key_)) {
    return folderError(file, "it is not a key that MCP Stack made");
  }
  database_->write([&](store::Transaction& transaction) {
    store::saveSetting(transaction, store::keyDigestSetting, digest(key_));
  });
  return {};
}

}  // namespace mcpstack::server
