#include "native/server/lifecycle/draft_file.h"

#include <fcntl.h>
#include <unistd.h>

#include <cstring>
#include <format>

#include "native/base/crypto.h"

namespace mcpstack::server {
namespace {

// Returns 0 on success, and otherwise an errno value.
int openAndSync(const std::filesystem::path& path, int flags) {
  const int file = open(path.c_str(), flags | O_CLOEXEC, S_IRUSR | S_IWUSR);
  if (file < 0) return errno;
  const int error = fsync(file) == 0 ? 0 : errno;
  close(file);
  return error;
}

}  // namespace

DraftFile::DraftFile(std::filesystem::path destination)
    : destination_(std::move(destination)), draft_(destination_.string() + newId(".partial")) {}

DraftFile::~DraftFile() {
  unlink(draft_.c_str());
}

std::unexpected<Error> DraftFile::unwritable(int error) const {
  if (error == EEXIST) {
    return fail(Code::conflict, destination_.string() + " exists already, and was left as it is.");
  }
  return fail(Code::unavailable,
              std::format("Cannot write {}: {}.", destination_.string(), std::strerror(error)));
}

Result<> DraftFile::checkDestination() const {
  if (::access(destination_.c_str(), F_OK) == 0) return unwritable(EEXIST);
  if (::access((destination_.parent_path() / ".").c_str(), W_OK) != 0) return unwritable(errno);
  return {};
}

Result<> DraftFile::publish() const {
  if (const int error = openAndSync(draft_, O_RDONLY)) return unwritable(error);
  // The name is claimed first, since not every file system can rename without replacing.
  if (const int error = openAndSync(destination_, O_WRONLY | O_CREAT | O_EXCL)) return unwritable(error);
  if (std::rename(draft_.c_str(), destination_.c_str()) != 0) return unwritable(errno);
  // Some file systems cannot sync a folder, and the file is in place either way.
  openAndSync(destination_.parent_path() / ".", O_RDONLY);
  return {};
}

}  // namespace mcpstack::server
