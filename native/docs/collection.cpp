#include "native/docs/collection.h"

#include <algorithm>
#include <format>
#include <ranges>

#include "native/base/log.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

std::vector<Page> readPages(const Files& files, const std::stop_token& stop) {
  std::vector<std::string_view> paths;
  std::ranges::copy_if(files | std::views::keys, std::back_inserter(paths), isMarkdownFile);
  // READMEs come last, so that an index file in the same folder gets the slug that both claim.
  std::ranges::stable_partition(paths,
                                [](std::string_view path) { return !lowercase(path).contains("readme."); });

  std::vector<Page> pages;
  std::map<std::string, std::string_view> owners;
  for (const std::string_view path : paths) {
    if (stop.stop_requested()) return {};
    Result<std::optional<Page>> page = readPage(path, files);
    if (page && *page) {
      const auto [owner, isFree] = owners.try_emplace((*page)->slug, path);
      if (isFree) {
        pages.push_back(**std::move(page));
        continue;
      }
      page = invalid(std::format("{} has the same slug.", owner->second));
    }
    if (!page) log::warning(std::format("The docs page {} is left out. {}", path, page.error().message));
  }
  return pages;
}

std::string urlUnder(std::string_view base, std::string_view path, std::string_view anchor) {
  return std::format("{}/{}{}{}", base, replaceAll(percentEncode(path), "%2F", "/"),
                     anchor.empty() ? "" : "#", percentEncode(anchor));
}

// Returns "/guide/setup" for "https://example.com/guide/setup/?tab=1#top".
std::string_view pathOfUrl(std::string_view url) {
  url = url.substr(0, url.find_first_of("?#"));
  if (const std::size_t scheme = url.find("://"); scheme != std::string_view::npos) {
    url.remove_prefix(std::min(url.find('/', scheme + 3), url.size()));
  }
  if (url.ends_with('/')) url.remove_suffix(1);
  return url;
}

}  // namespace

Collection::Collection(const Files& files, BaseUrls baseUrls, Images images, const std::stop_token& stop)
    : baseUrls_(std::move(baseUrls)),
      images_{.read = std::move(images.read)},
      pages_(readPages(files, stop)),
      index_(pages_, stop) {
  for (const Page& page : pages_) {
    bySlug_[page.slug] = &page;
    byPath_[page.path] = &page;
    for (const std::string& path : page.images) {
      images_.paths.insert(images.paths.extract(path));
    }
  }
  contents_ = arrangeContents(*this, pages_, files);
}

const Page* Collection::withSlug(std::string_view slug) const {
  const auto found = bySlug_.find(slug.empty() ? frontSlug : slug);
  return found == bySlug_.end() ? nullptr : found->second;
}

const Page* Collection::find(std::string_view slugOrUrl) const {
  if (const Page* page = withSlug(slugOrUrl)) return page;
  const std::string path = percentDecode(pathOfUrl(slugOrUrl));
  for (const std::string& base : {baseUrls_.published.value_or(baseUrls_.path), baseUrls_.path}) {
    const std::string start = percentDecode(pathOfUrl(base)) + '/';
    if (!(path + '/').starts_with(start)) continue;
    if (const Page* page = withSlug(path.substr(std::min(start.size(), path.size())))) return page;
  }
  return nullptr;
}

const Page* Collection::follow(const Page& from, std::string_view reference) const {
  const std::string target = percentDecode(reference.substr(0, reference.find('?')));
  const std::string path = resolvePath(from.path, target);
  // Docusaurus also looks for a file from the top of the folder.
  for (const std::string& file : {path, resolvePath("", target), path + ".md", path + ".mdx"}) {
    if (const auto found = byPath_.find(file); found != byPath_.end()) return found->second;
  }
  if (target.starts_with('/')) {
    const Page* page = find(reference);
    return page != nullptr || target == "/" ? page : withSlug(path);
  }
  return withSlug(resolvePath(from.isIndex && from.slug != frontSlug ? from.slug + '/' : from.slug, target));
}

std::optional<std::string> Collection::image(const std::string& path) const {
  return hasImage(path) ? images_.read(path) : std::nullopt;
}

std::string Collection::localUrl(std::string_view path, std::string_view anchor) const {
  return urlUnder(baseUrls_.path, path, anchor);
}

std::string Collection::citationUrl(const Page& page, std::string_view anchor) const {
  if (!baseUrls_.published) return localUrl(page.slug, anchor);
  return urlUnder(*baseUrls_.published, page.slug == frontSlug ? "" : page.slug, anchor);
}

}  // namespace mcpstack::docs
