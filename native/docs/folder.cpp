#include "native/docs/folder.h"

#include <algorithm>
#include <format>
#include <fstream>
#include <ranges>
#include <sstream>
#include <utility>

#include "native/base/log.h"

namespace mcpstack::docs {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

constexpr std::uintmax_t maxPageBytes = 2 << 20;
constexpr std::uintmax_t maxImageBytes = 20 << 20;

// Maps each file's path to its size and modification time.
using Listing = std::map<std::string, std::pair<std::uintmax_t, fs::file_time_type>>;

bool isHidden(const fs::path& name) {
  return name.native().starts_with('.') || name == "node_modules";
}

bool isPartOfDocs(const fs::path& name) {
  return isMarkdownFile(name.native()) || !imageTypeOf(name.native()).empty() || name.stem() == "_category_";
}

// Symbolic links are resolved first. A path that leaves the folder then starts with "..", and so is refused
// as hidden.
Result<fs::path> findInside(const fs::path& root, const std::string& path, std::uintmax_t maxBytes) {
  std::error_code error;
  fs::path file = fs::canonical(root / path, error);
  const std::uintmax_t size = error ? 0 : fs::file_size(file, error);
  if (error) return invalid(error.message() + ".");
  const fs::path inside = file.lexically_relative(fs::canonical(root, error));
  if (error || std::ranges::any_of(inside, isHidden)) {
    return invalid("It links to a hidden file, or to one outside the folder.");
  }
  if (size > maxBytes) return invalid(std::format("It is larger than {} MiB.", maxBytes >> 20));
  return file;
}

Result<std::string> readInside(const fs::path& root, const std::string& path, std::uintmax_t maxBytes) {
  const std::ifstream stream(TRY(findInside(root, path, maxBytes)), std::ios::binary);
  if (!stream) return invalid("It cannot be read.");
  std::ostringstream content;
  content << stream.rdbuf();
  return std::move(content).str();
}

Result<Listing> listFolder(const fs::path& root) {
  Listing listing;
  std::error_code error;
  fs::recursive_directory_iterator entry(root, fs::directory_options::skip_permission_denied, error);
  for (; !error && entry != fs::end(entry); entry.increment(error)) {
    const fs::path name = entry->path().filename();
    if (isHidden(name)) {
      entry.disable_recursion_pending();
    } else if (std::error_code gone; isPartOfDocs(name) && entry->is_regular_file(gone)) {
      listing[entry->path().lexically_relative(root)] = {entry->file_size(gone),
                                                         entry->last_write_time(gone)};
    }
  }
  if (error) return invalid(error.message());
  return listing;
}

std::shared_ptr<const Collection> indexFolder(const fs::path& root, const Listing& listing,
                                              const BaseUrls& baseUrls, const std::stop_token& stop) {
  Files files;
  Images images{.read = [root](const std::string& path) {
    Result<std::string> image = readInside(root, path, maxImageBytes);
    return image ? std::optional(*std::move(image)) : std::nullopt;
  }};
  for (const std::string& path : listing | std::views::keys) {
    if (stop.stop_requested()) return nullptr;
    if (!imageTypeOf(path).empty()) {
      if (findInside(root, path, maxImageBytes)) images.paths.insert(path);
      continue;
    }
    Result<std::string> content = readInside(root, path, maxPageBytes);
    if (content) {
      files[path] = *std::move(content);
    } else {
      log::warning(std::format("The docs file {} is left out. {}", path, content.error().message));
    }
  }
  if (files.empty()) log::warning(std::format("The docs folder {} has no Markdown files.", root.string()));
  return std::make_shared<const Collection>(files, baseUrls, std::move(images), stop);
}

}  // namespace

WatchedFolder::WatchedFolder(std::filesystem::path root, BaseUrls baseUrls)
    : root_(std::move(root)),
      baseUrls_(std::move(baseUrls)),
      watcher_([this](const std::stop_token& stop) { watch(stop); }) {}

Result<std::shared_ptr<const Collection>> WatchedFolder::current() const {
  std::unique_lock lock(mutex_);
  if (indexed_.wait_for(lock, 1s, [this] { return current_ != nullptr; })) return current_;
  return fail(Code::unavailable, "The docs are being indexed. Try again in a moment.");
}

// The folder is polled, because change notifications miss a swapped symbolic link and some file systems.
void WatchedFolder::watch(const std::stop_token& stop) {
  std::optional<Listing> known;
  bool wasReadable = true;
  while (!stop.stop_requested()) {
    const auto started = std::chrono::steady_clock::now();
    Result<Listing> listing = listFolder(root_);
    // A large folder is polled less often, so that watching takes a small share of one core.
    const auto pause =
        std::clamp<std::chrono::nanoseconds>(50 * (std::chrono::steady_clock::now() - started), 500ms, 5s);

    // The folder may be gone for a moment during a deploy, so the pages stay as they were.
    if (std::exchange(wasReadable, listing.has_value()) && !listing) {
      log::warning(
          std::format("The docs folder {} cannot be read: {}.", root_.string(), listing.error().message));
    }
    if (listing && *listing != known) {
      std::shared_ptr<const Collection> collection = indexFolder(root_, *listing, baseUrls_, stop);
      if (stop.stop_requested()) return;
      known = *std::move(listing);
      const std::scoped_lock lock(mutex_);
      current_.swap(collection);
      indexed_.notify_all();
    }
    std::unique_lock lock(mutex_);
    indexed_.wait_for(lock, stop, pause, [] { return false; });
  }
}

}  // namespace mcpstack::docs
