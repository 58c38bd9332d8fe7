#include "native/docs/page.h"

#include <algorithm>
#include <filesystem>

#include "native/docs/markdown.h"
#include "native/docs/mdx.h"
#include "native/openapi/read/yaml_reader.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

// This limit also ends a cycle of imports.
constexpr int maxImportsInPage = 64;

struct Source {
  Json frontMatter;
  std::string body;
};

std::string cleanText(std::string_view text) {
  constexpr std::string_view byteOrderMark = "\uFEFF";
  if (text.starts_with(byteOrderMark)) text.remove_prefix(byteOrderMark.size());
  return repairUtf8(replaceAll(replaceAll(text, "\r\n", "\n"), "\r", "\n"));
}

// Front matter that cannot be read may say that the page is a draft, so it is an error.
Result<Source> readSource(std::string_view file) {
  // UTF-16 text would hide its front matter, and so could publish a draft.
  if (file.contains('\0')) return invalid("It is not UTF-8 text. Save it as UTF-8.");
  std::string text = cleanText(file);
  const std::vector<std::string_view> lines = split(text, '\n');
  const auto isFence = [](std::string_view line) { return line.starts_with("---") && trim(line) == "---"; };
  const auto opening = std::ranges::find_if(lines, [](std::string_view line) { return !trim(line).empty(); });
  if (opening == lines.end() || trim(*opening) != "---") return Source{.body = std::move(text)};
  const auto closing = std::find_if(opening + 1, lines.end(), isFence);
  if (closing == lines.end()) return invalid("Its front matter has no closing line of ---.");

  Result<Json> frontMatter = openapi::parseYaml({opening->end(), closing->begin()});
  if (!frontMatter) return invalid("Its front matter cannot be read. " + frontMatter.error().message);
  return Source{*std::move(frontMatter),
                text.substr(std::min<std::size_t>(closing->end() - text.data() + 1, text.size()))};
}

std::string flattenFile(std::string_view path, std::string_view body, const Files& files, int& importsLeft) {
  return flattenMdx(body, [&](std::string_view import) -> std::string {
    // In Docusaurus, "@site/docs" is the folder itself.
    constexpr std::string_view alias = "@site/docs";
    const auto file =
        files.find(resolvePath(path, import.substr(import.starts_with(alias) ? alias.size() : 0)));
    if (file == files.end() || file->first == path || --importsLeft < 0) return "";
    const Result<Source> source = readSource(file->second);
    return source ? flattenFile(file->first, source->body, files, importsLeft) : "";
  });
}

// YAML reads `title: 404` as a number.
std::string scalarText(JsonView value) {
  return value.isNumber() ? value.dump() : std::string(trim(value.string()));
}

bool isSet(JsonView flag) {
  return flag.boolean() || equalsIgnoringCase(flag.string(), "true") ||
         equalsIgnoringCase(flag.string(), "yes");
}

// Sets the page's slug and position from its path, and returns its file name without number or extension.
std::string placePage(Page& page, JsonView frontMatter) {
  const bool dropsNumbers = frontMatter["parse_number_prefixes"].boolean(true);
  const auto plainName = [&](std::string_view name) {
    return dropsNumbers ? splitNumberPrefix(name).name : name;
  };
  std::vector<std::string_view> folders = split(page.path, '/');
  const std::string_view file = folders.back().substr(0, folders.back().rfind('.'));
  folders.pop_back();
  page.isIndex = equalsIgnoringCase(file, "index") || equalsIgnoringCase(file, "readme") ||
                 (!folders.empty() && equalsIgnoringCase(file, folders.back()));
  page.position = splitNumberPrefix(file).number;
  if (frontMatter["sidebar_position"].isNumber()) page.position = frontMatter["sidebar_position"].number();

  std::string slug = scalarText(frontMatter["slug"]);
  if (slug.empty() && !page.isIndex) slug = scalarText(frontMatter["id"]);
  if (slug.empty() && !page.isIndex) slug = plainName(file);
  std::ranges::transform(folders, folders.begin(), plainName);
  page.slug = resolvePath(join(folders, "/") + "/", slug);
  if (page.slug.empty()) page.slug = frontSlug;
  return std::string(page.isIndex && !folders.empty() ? folders.back() : plainName(file));
}

Passage readPassage(Node node) {
  Passage passage{.text = plainText(node)};
  if (isKind(node, "code_block")) passage.kind = Passage::Kind::code;
  if (!isKind(node, "item") && !isKind(node, "table_row")) return passage;

  constexpr std::size_t maxPointerLength = 100;
  const auto startsWithLink = [](Node child) { return isKind(cmark_node_first_child(child), "link"); };
  if (passage.text.size() <= maxPointerLength && std::ranges::any_of(childrenOf(node), startsWithLink)) {
    passage.kind = Passage::Kind::pointer;
  }
  return passage;
}

void readContent(Page& page) {
  const Document document = parseMarkdown(page.markdown);
  for (MarkdownSection& part : outline(document)) {
    Section& section = page.sections.emplace_back(part.level, std::move(part.title), std::move(part.anchor));
    std::ranges::transform(part.passages, std::back_inserter(section.passages), readPassage);
  }
  for (Node image : descendantsOf(document.get(), CMARK_NODE_IMAGE)) {
    page.images.push_back(resolvePath(page.path, percentDecode(cmark_node_get_url(image))));
  }
}

}  // namespace

bool isMarkdownFile(std::string_view path) {
  const std::string name = lowercase(path);
  return name.ends_with(".md") || name.ends_with(".mdx") || name.ends_with(".markdown");
}

std::string_view imageTypeOf(std::string_view path) {
  constexpr std::pair<std::string_view, std::string_view> types[] = {
      {".png", "image/png"},   {".jpg", "image/jpeg"},  {".jpeg", "image/jpeg"},  {".gif", "image/gif"},
      {".webp", "image/webp"}, {".avif", "image/avif"}, {".svg", "image/svg+xml"}};
  const std::string name = lowercase(path);
  const auto* found =
      std::ranges::find_if(types, [&](const auto& type) { return name.ends_with(type.first); });
  return found == std::end(types) ? "" : found->second;
}

Result<std::optional<Page>> readPage(std::string_view path, const Files& files) {
  if (path.starts_with('_') || path.contains("/_")) return std::nullopt;
  const Source source = TRY(readSource(files.find(path)->second));
  const JsonView frontMatter = source.frontMatter;
  if (isSet(frontMatter["draft"])) return std::nullopt;

  int importsLeft = maxImportsInPage;
  Page page{.path = std::string(path),
            .title = scalarText(frontMatter["title"]),
            .label = scalarText(frontMatter["sidebar_label"]),
            .description = scalarText(frontMatter["description"]),
            .unlisted = isSet(frontMatter["unlisted"]),
            .markdown = flattenFile(path, source.body, files, importsLeft)};
  for (const JsonView keyword : frontMatter["keywords"].items()) {
    page.keywords += scalarText(keyword) + ", ";
  }
  const std::string name = placePage(page, frontMatter);
  readContent(page);

  std::string& heading = page.sections.front().heading;
  if (page.title.empty()) page.title = heading.empty() ? name : heading;
  if (heading.empty()) heading = page.title;
  if (page.label.empty()) page.label = page.title;
  return page;
}

Json readCategory(std::string_view folder, const Files& files) {
  for (const char* name : {"/_category_.json", "/_category_.yml", "/_category_.yaml"}) {
    const auto file = files.find(std::string(folder) + name);
    if (file != files.end()) return openapi::parseYaml(cleanText(file->second)).value_or(Json());
  }
  return {};
}

NumberedName splitNumberPrefix(std::string_view name) {
  const std::size_t digits = name.find_first_not_of("0123456789");
  const std::size_t rest = name.find_first_not_of("-_. ", digits);
  if (digits == 0 || rest == std::string_view::npos) return {name};
  const std::string_view separator = name.substr(digits, rest - digits);
  const bool isDateOrVersion = separator.size() == 1 && isDigit(name[rest]);
  if (trim(separator).empty() || isDateOrVersion) return {name};
  return {name.substr(rest), parseInteger(name.substr(0, digits))};
}

std::string resolvePath(std::string_view from, std::string_view reference) {
  const std::filesystem::path folder = ("/" / std::filesystem::path(from)).parent_path();
  std::string path = (folder / reference).lexically_normal().relative_path().string();
  if (path.ends_with('/')) path.pop_back();
  return path;
}

}  // namespace mcpstack::docs
