#pragma once

#include <functional>
#include <set>

#include "native/docs/contents.h"
#include "native/docs/search_index.h"

namespace mcpstack::docs {

// The base URLs under which readers find the pages of a collection.
struct BaseUrls {
  // The path of the docs on this server.
  std::string path = "/docs";
  // The URL of the docs on the team's own site, without a trailing slash, if they are published there.
  std::optional<std::string> published;
};

// The images of a collection. They stay on disk until `read` is called for one.
struct Images {
  std::set<std::string> paths;
  std::function<std::optional<std::string>(const std::string& path)> read;
};

// An indexed snapshot of a folder of docs. It is immutable, so threads can share it.
class Collection {
 public:
  // A page that cannot be read is left out, with a warning in the log. If `stop` is requested, the
  // collection is incomplete and must be discarded.
  Collection(const Files& files, BaseUrls baseUrls, Images images, const std::stop_token& stop = {});
  Collection(const Collection&) = delete;

  [[nodiscard]] const BaseUrls& baseUrls() const { return baseUrls_; }
  [[nodiscard]] const std::vector<NavItem>& contents() const { return contents_; }
  [[nodiscard]] SearchResults search(const Search& search) const { return index_.search(search); }

  // Each lookup returns null if there is no such page.
  [[nodiscard]] const Page* withSlug(std::string_view slug) const;
  // Finds a page by its slug, or by its URL on this server or on the team's site.
  [[nodiscard]] const Page* find(std::string_view slugOrUrl) const;
  // Resolves a link on the page `from`. The reference names a file or a slug, and has no fragment.
  [[nodiscard]] const Page* follow(const Page& from, std::string_view reference) const;
  // An image is available only if a page shows it, so that a draft's images stay private.
  [[nodiscard]] bool hasImage(const std::string& path) const { return images_.paths.contains(path); }
  [[nodiscard]] std::optional<std::string> image(const std::string& path) const;

  // Returns the URL on this server of a slug or an image path.
  [[nodiscard]] std::string localUrl(std::string_view path, std::string_view anchor = "") const;
  // Returns the URL that answers link to, which is on the team's site if the docs are published there.
  [[nodiscard]] std::string citationUrl(const Page& page, std::string_view anchor = "") const;

 private:
  BaseUrls baseUrls_;
  Images images_;
  std::vector<Page> pages_;
  SearchIndex index_;
  std::map<std::string_view, const Page*> bySlug_;
  std::map<std::string_view, const Page*> byPath_;
  std::vector<NavItem> contents_;
};

}  // namespace mcpstack::docs
