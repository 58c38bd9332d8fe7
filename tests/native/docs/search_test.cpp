#include <gmock/gmock.h>

#include "native/docs/collection.h"
#include "native/docs/tools.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

using testing::ElementsAre;
using testing::IsEmpty;

constexpr std::string_view brewing = R"(# Brewing tea

A kettle and some leaves are all that you need.

## Water temperature

| Tea | Degrees |
|---|---|
| **Green** | 80 |

## Steeping

Set `steepTime` in the [timer](https://example.com/hidden). The water cools as you wait, so cover the pot.

```sh
# not a heading
timer --start
```

## Steeping

A second infusion is milder.
)";

constexpr std::string_view storage = R"(---
title: "Storing leaves"
---
## What's a caddy?

A tin that keeps out light. Approving a new tin takes a day.

Café blends
-----------

These are green or black, and the oldest tea goes stale first.
)";

Collection collectionOf(const Files& files) {
  return {files, {}, {}};
}

const Collection& teaDocs() {
  static const Collection collection =
      collectionOf({{"brewing.md", std::string(brewing)}, {"care/storage.md", std::string(storage)}});
  return collection;
}

Json search(const Collection& collection, std::string_view query, int limit = 5) {
  const Json arguments = Json::object({{"query", query}, {"limit", limit}});
  return callTool(collection, "searchMcpStackDocs", arguments).value().structured["items"];
}

std::vector<std::string> urlsFor(std::string_view query, int limit = 5) {
  const Json items = search(teaDocs(), query, limit);
  std::vector<std::string> urls;
  for (const JsonView item : items.items()) {
    urls.push_back(item["url"].copyString());
  }
  return urls;
}

ToolResult fetch(const Collection& collection, std::string_view slug) {
  return callTool(collection, "getMcpStackDoc", Json::object({{"slug", slug}}));
}

TEST(Docs, DescribesAHitInPlainText) {
  const Json hits = search(teaDocs(), "green degrees");
  EXPECT_EQ(hits.at(0)["title"].string(), "Brewing tea");
  EXPECT_EQ(hits.at(0)["section"].string(), "Water temperature");
  EXPECT_EQ(hits.at(0)["coverage"].number(), 1);
  EXPECT_EQ(search(teaDocs(), "80").at(0)["excerpt"].string(), "Green – 80");
}

TEST(Docs, LinksToSectionsAsGitHubWould) {
  EXPECT_THAT(urlsFor("kettle"), ElementsAre("/docs/brewing"));
  EXPECT_THAT(urlsFor("heading"), ElementsAre("/docs/brewing#steeping"));
  EXPECT_THAT(urlsFor("infusion"), ElementsAre("/docs/brewing#steeping-1"));
  EXPECT_THAT(urlsFor("caddy"), ElementsAre("/docs/care/storage#whats-a-caddy"));
  EXPECT_THAT(urlsFor("cafe"), ElementsAre("/docs/care/storage#caf%C3%A9-blends"));
}

TEST(Docs, RanksAHeadingAboveAMention) {
  EXPECT_THAT(urlsFor("water"), ElementsAre("/docs/brewing#water-temperature", "/docs/brewing#steeping"));
  EXPECT_THAT(urlsFor("water", 1), ElementsAre("/docs/brewing#water-temperature"));
}

TEST(Docs, UnderstandsQuestionsWordFormsAndNames) {
  EXPECT_EQ(urlsFor("How do I get an approval for my tins?").at(0), "/docs/care/storage#whats-a-caddy");
  EXPECT_EQ(urlsFor("what’s the steep time").at(0), "/docs/brewing#steeping");
  EXPECT_THAT(urlsFor("STEEPTIME"), ElementsAre("/docs/brewing#steeping"));
  EXPECT_EQ(urlsFor("do I need a caddy").at(0), "/docs/care/storage#whats-a-caddy");
  EXPECT_THAT(urlsFor("what do I need"), ElementsAre("/docs/brewing"));
  EXPECT_THAT(urlsFor("What is the height of a giraffe?"), IsEmpty());
}

TEST(Docs, TakesAQueryAsTextNeverAsSyntax) {
  for (const char* query : {"\"kettle", "title:kettle", "kettle*) AND (", "-kettle ^ NEAR(",
                            "kettle'; DROP TABLE x", "— kettle 🫖"}) {
    EXPECT_THAT(urlsFor(query), ElementsAre("/docs/brewing")) << query;
  }
  for (const char* query : {"", "*", "\"\"", "—", "how do I", "hidden"}) {
    EXPECT_THAT(urlsFor(query), IsEmpty()) << query;
  }
}

TEST(Docs, GivesAWholePage) {
  const Json page = fetch(teaDocs(), "care/storage").value().structured;
  EXPECT_EQ(page["title"].string(), "Storing leaves");
  EXPECT_EQ(page["url"].string(), "/docs/care/storage");
  EXPECT_EQ(page["markdown"].string(), storage.substr(storage.find("## ")));
  EXPECT_EQ(fetch(teaDocs(), "images/kettle.svg").error().code, Code::not_found);
}

TEST(Docs, ReadsAFileSavedOnWindowsAlike) {
  const std::string saved = "\uFEFF" + replaceAll(storage, "\n", "\r\n");
  EXPECT_EQ(fetch(collectionOf({{"care/storage.md", saved}}), "care/storage").value().forModel().text,
            fetch(teaDocs(), "care/storage").value().forModel().text);
}

TEST(Docs, BoundsItsArguments) {
  const Json schema = Json::parse(tools().at(0).inputSchema).value();
  EXPECT_TRUE(validate(schema, Json::object({{"query", "tea"}})));
  EXPECT_FALSE(validate(schema, Json::object({{"query", "tea"}, {"limit", 21}})));
}

TEST(Docs, ForgivesTyposButNotOtherWords) {
  for (const char* query : {"kettel", "ketle", "ketttle"}) {
    EXPECT_THAT(urlsFor(query), ElementsAre("/docs/brewing")) << query;
  }
  EXPECT_THAT(urlsFor("settle"), IsEmpty());
  EXPECT_THAT(urlsFor("candy"), IsEmpty());
}

TEST(Docs, FindsASynonymButPrefersTheWordItself) {
  const Collection collection =
      collectionOf({{"a.md", "Remove the lid. Remove the leaves."}, {"b.md", "Delete the lid."}});
  const Json hits = search(collection, "delete");
  EXPECT_EQ(hits.at(0)["slug"].string(), "b");
  EXPECT_EQ(hits.at(1)["slug"].string(), "a");
}

TEST(Docs, PrefersTheHeadingThatStartsWithWhatIsToBeDone) {
  const Collection collection = collectionOf({{"a.md", R"(# Reports
## Export while others are working
Press the button, and wait.
## Delete an export
An export is kept until you delete the export.
## Back up while the kettle boils
Copy the file.
## Restore a backup
Take the backup, and unpack the backup.
)"}});
  const auto sectionFor = [&](const char* query) {
    return search(collection, query).at(0)["section"].copyString();
  };
  EXPECT_EQ(sectionFor("How do I export?"), "Export while others are working");
  EXPECT_EQ(sectionFor("how to delete an export"), "Delete an export");
  EXPECT_EQ(sectionFor("How do I back up?"), "Back up while the kettle boils");
  EXPECT_EQ(sectionFor("how to make a backup"), "Back up while the kettle boils");
  EXPECT_EQ(sectionFor("How do I restore?"), "Restore a backup");
}

TEST(Docs, StopsIndexingWhenAsked) {
  std::stop_source shutdown;
  shutdown.request_stop();
  EXPECT_EQ(Collection({{"a.md", "Tea"}}, {}, {}, shutdown.get_token()).withSlug("a"), nullptr);
  EXPECT_THAT(
      SearchIndex({teaDocs().withSlug("brewing"), 1}, shutdown.get_token()).search({.query = "tea"}).hits,
      IsEmpty());
}

TEST(Docs, GivesOneSection) {
  const auto section = [](const char* anchor) {
    return callTool(teaDocs(), fetchTool, Json::object({{"slug", "/docs/brewing?x=1"}, {"anchor", anchor}}));
  };
  EXPECT_EQ(trim(section("steeping-1").value().structured["markdown"].string()),
            "## Steeping\n\nA second infusion is milder.");
  EXPECT_EQ(section("pouring").error().code, Code::not_found);
}

TEST(Docs, GivesASectionWithoutThoseUnderItAndWithItsLinks) {
  const Collection collection(Files{{"tea.md",
                                     "# Tea\n\nOpening.\n\n## Kinds\n\n### Green\n\nSee [Sencha].\n\n"
                                     "### Black\n\nStrong.\n\n[sencha]: https://example.test/s\n"}},
                              {}, {});
  const auto alone = [&](const char* anchor) {
    const Json arguments = Json::object({{"slug", "tea"}, {"anchor", anchor}, {"subsections", false}});
    return std::string(
        trim(callTool(collection, fetchTool, arguments).value().structured["markdown"].string()));
  };
  EXPECT_EQ(alone(""), "# Tea\n\nOpening.");
  EXPECT_EQ(alone("kinds"), "## Kinds\n\n### Green\n\nSee [Sencha].\n\n\n[sencha]: https://example.test/s");
}

}  // namespace
}  // namespace mcpstack::docs
