#include "native/docs/library.h"

#include <algorithm>

#include "native/base/embedded.h"
#include "native/docs/folder.h"
#include "native/net/url.h"
#include "shared/core/text.h"

namespace mcpstack {
// The build generates this function from docs/ with mcpstack_embed.
std::span<const EmbeddedFile> docFiles();
}  // namespace mcpstack

namespace mcpstack::docs {
namespace {

std::optional<std::string> readEmbedded(const std::string& path) {
  const auto found = std::ranges::find(docFiles(), path, &EmbeddedFile::path);
  return found == docFiles().end() ? std::nullopt : std::optional<std::string>(found->content);
}

}  // namespace

Result<std::unique_ptr<Library>> Library::open(const std::optional<std::filesystem::path>& folder,
                                               std::optional<std::string> publishedUrl) {
  if (!folder) return std::unique_ptr<Library>(new Library(nullptr));
  std::error_code error;
  if (const std::filesystem::directory_iterator entries(*folder, error); error) {
    return invalid("--docs must be a folder, and " + quote(folder->string()) +
                   " cannot be read as one: " + error.message() + ".");
  }
  if (publishedUrl) {
    const auto url = net::Url::parse(*publishedUrl);
    if (!url || publishedUrl->find_first_of("?#") != std::string::npos) {
      return invalid("--docs-url must be an address such as https://example.com/docs, not " +
                     quote(*publishedUrl) + ".");
    }
    publishedUrl = url->text();
    if (publishedUrl->ends_with('/')) publishedUrl->pop_back();
  }
  BaseUrls baseUrls{.published = std::move(publishedUrl)};
  return std::unique_ptr<Library>(new Library(std::make_unique<WatchedFolder>(*folder, std::move(baseUrls))));
}

Library::Library(std::unique_ptr<WatchedFolder> folder) : folder_(std::move(folder)) {}

Library::~Library() = default;

std::shared_ptr<const Collection> Library::productDocs() const {
  std::call_once(productIndexed_, [this] {
    Files files;
    Images images{.read = readEmbedded};
    for (const auto& [path, content] : docFiles()) {
      if (isMarkdownFile(path)) files.emplace(path, content);
      if (!imageTypeOf(path).empty()) images.paths.emplace(path);
    }
    BaseUrls baseUrls;
    if (hasTeamDocs()) baseUrls.path = productDocsPath;
    product_ = std::make_shared<const Collection>(files, std::move(baseUrls), std::move(images));
  });
  return product_;
}

Result<std::shared_ptr<const Collection>> Library::publicDocs() const {
  return hasTeamDocs() ? folder_->current() : productDocs();
}

}  // namespace mcpstack::docs
