#pragma once

#include <functional>
#include <set>

#include "native/docs/contents.h"
#include "native/docs/search_index.h"

namespace mcpstack::docs {

// Where the pages of a collection are read.
struct Address {
  // On this server.
  std::string path = "/docs";
  // On the team's own site, if they are published there. No "/" at the end.
  std::optional<std::string> published;
};

// Where images come from. They stay on disk until someone asks for one.
struct Images {
  std::set<std::string> paths;
  std::function<std::optional<std::string>(const std::string& path)> read;
};

// A folder of docs at one moment. It never changes, so threads can share it.
class Collection {
 public:
  // A page that cannot be read is left out, with a warning in the log. Once `stop` is requested, so are the
  // remaining pages, and the collection is only good for throwing away.
  Collection(const Files& files, Address address, Images images, const std::stop_token& stop = {});
  Collection(const Collection&) = delete;

  [[nodiscard]] const Address& address() const { return address_; }
  [[nodiscard]] const std::vector<Topic>& contents() const { return contents_; }
  [[nodiscard]] Findings search(const Search& search) const { return index_.search(search); }

  [[nodiscard]] const Page* withSlug(std::string_view slug) const;
  // Takes a slug, or a page's address here or on the team's site.
  [[nodiscard]] const Page* find(std::string_view slugOrUrl) const;
  // Where a link on a page leads: to a file, or to a slug. The reference has no "#".
  [[nodiscard]] const Page* follow(const Page& from, std::string_view reference) const;
  // Only if a page shows it, so that a draft's images stay private with it.
  [[nodiscard]] bool hasImage(const std::string& path) const { return images_.paths.contains(path); }
  [[nodiscard]] std::optional<std::string> image(const std::string& path) const;

  // The address on this server of a slug or an image.
  [[nodiscard]] std::string localUrl(std::string_view path, std::string_view anchor = "") const;
  [[nodiscard]] std::string citationUrl(const Page& page, std::string_view anchor = "") const;

 private:
  Address address_;
  Images images_;
  std::vector<Page> pages_;
  SearchIndex index_;
  std::map<std::string_view, const Page*> bySlug_;
  std::map<std::string_view, const Page*> byPath_;
  std::vector<Topic> contents_;
};

}  // namespace mcpstack::docs
