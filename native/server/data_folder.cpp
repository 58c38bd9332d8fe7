#include "native/server/data_folder.h"

#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <cstring>
#include <format>
#include <fstream>

#include "native/store/accounts.h"

namespace mcpstack::server {
namespace {

constexpr std::string_view keyDigestSetting = "keyDigest";

std::unexpected<Error> folderError(const std::filesystem::path& path, std::string_view cause) {
  return fail(Code::unavailable, std::format("Cannot use {}: {}.", path.string(), cause));
}

}  // namespace

Result<std::unique_ptr<DataFolder>> DataFolder::open(const std::filesystem::path& path) {
  // SQLite creates its files with the process's mask.
  umask(S_IRWXG | S_IRWXO);
  std::error_code error;
  std::filesystem::create_directories(path, error);
  if (error) return folderError(path, error.message());

  auto folder = std::make_unique<DataFolder>();
  TRY(folder->lock(path));
  try {
    folder->database_ = std::make_unique<store::Database>(databaseFile(path));
    TRY(folder->loadKey(path / "secret.key"));
  } catch (const store::StoreError& failure) {
    return folderError(databaseFile(path), failure.what());
  }
  return folder;
}

Result<> DataFolder::lock(const std::filesystem::path& path) {
  lock_.reset(std::fopen((path / "lock").c_str(), "we"));
  if (!lock_) return folderError(path, std::strerror(errno));
  if (flock(fileno(lock_.get()), LOCK_EX | LOCK_NB) != 0) {
    return folderError(path, "another server is using it");
  }
  return {};
}

Result<> DataFolder::loadKey(const std::filesystem::path& file) {
  if (const auto expected = store::findSetting(database_->read(), keyDigestSetting)) {
    std::ifstream(file) >> key_;
    if (digest(key_) == expected) return {};
    return folderError(file, "it is missing, or is not the key of this database. Restore the two together");
  }

  key_ = SecretBox::newKey();
  const std::unique_ptr<std::FILE, Close> output(std::fopen(file.c_str(), "we"));
  if (!output || std::fputs(key_.c_str(), output.get()) < 0 || std::fflush(output.get()) != 0 ||
      fsync(fileno(output.get())) != 0) {
    return folderError(file, std::strerror(errno));
  }
  database_->write([&](store::Transaction& transaction) {
    store::saveSetting(transaction, keyDigestSetting, digest(key_));
  });
  return {};
}

}  // namespace mcpstack::server
