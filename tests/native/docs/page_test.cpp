#include "native/docs/page.h"

#include <gmock/gmock.h>

#include "native/docs/collection.h"
#include "native/docs/mdx.h"
#include "shared/core/text.h"

namespace mcpstack::docs {
namespace {

using testing::ElementsAre;

Page pageOf(const std::string& path, const std::string& text = "") {
  return readPage(path, {{path, text}}).value().value();
}

// Returns one line for each heading and each passage of the page.
std::vector<std::string> linesOf(const Page& page) {
  std::vector<std::string> lines;
  for (const Section& section : page.sections) {
    if (!section.anchor.empty()) lines.push_back("#" + section.anchor + " " + section.heading);
    std::ranges::transform(section.passages, std::back_inserter(lines), &Passage::text);
  }
  return lines;
}

std::string labelsOf(std::span<const NavItem> topics) {
  std::vector<std::string> labels;
  for (const NavItem& topic : topics) {
    labels.push_back(topic.label + (topic.children.empty() ? "" : " (" + labelsOf(topic.children) + ")"));
  }
  return join(labels, ", ");
}

TEST(DocsPage, HasTheSlugThatDocusaurusGivesIt) {
  const std::tuple<const char*, const char*, const char*> cases[] = {
      {"02-guides/01-setup.mdx", "", "guides/setup"},
      {"003 - Intro.md", "", "Intro"},
      {"2024-11-notes.md", "", "2024-11-notes"},
      {"7.0-upgrade.md", "", "7.0-upgrade"},
      {"404.md", "", "404"},
      {"01-a/02-b.md", "parse_number_prefixes: false", "01-a/02-b"},
      {"guides/index.md", "id: ignored", "guides"},
      {"guides/README.md", "", "guides"},
      {"guides/Guides.md", "", "guides"},
      {"README.md", "", "index"},
      {"intro.md", "slug: /", "index"},
      {"guides/a.md", "id: first", "guides/first"},
      {"guides/a.md", "id: first\nslug: start", "guides/start"},
      {"guides/a.md", "slug: '/top/' # moved", "top"},
      {"guides/deep/a.md", "slug: ../up", "guides/up"},
      {"a.md", "slug: ../../out", "out"},
  };
  for (const auto& [path, frontMatter, slug] : cases) {
    EXPECT_EQ(pageOf(path, std::string("---\n") + frontMatter + "\n---\nText").slug, slug) << path;
  }
}

TEST(DocsPage, IsLeftOutIfItIsOrMayBeADraft) {
  for (const char* text : {"---\ndraft: true\n---\nSoon", "\uFEFF--- \r\ndraft: True # yet\r\n---\r\nSoon",
                           "\n---\ndraft: \"true\"\n---", "---\ntitle: a: b\ndraft: true\n---\nSoon",
                           "---\ndraft: true\nSoon"}) {
    EXPECT_EQ(Collection({{"a.md", text}}, {}, {}).withSlug("a"), nullptr) << text;
  }
  EXPECT_EQ(pageOf("a.md", "---\ndraft: false\ntitle: 404\n---").title, "404");
  EXPECT_FALSE(readPage("_shared/a.md", {{"_shared/a.md", "Text"}}).value());
}

TEST(DocsPage, KeepsTheTextOfMdxAndDropsTheRest) {
  const std::string source = R"mdx(import Tabs from '@theme/Tabs';
import Note from './_note.mdx';

export const Badge = ({children}) => {

  return <b>{children}</b>;
};

# Install

{/* for
    editors */}
<Note />

## With a package manager {#packages}

<Tabs values={[{label: 'a > b'}]}
      groupId="tool">
  <TabItem value="npm" label="npm">
    Run <code>this</code>:

    ```jsx
    import App from './app';
    <App />
    ```
  </TabItem>
</Tabs>

:::tip[Short of time]
Use a List<String> and `<Tabs>` with <your-key>. <!-- secret -->
:::

import duties are not covered.

<script>alert(1)</script>

### Übersicht & more {/* #overview */}
### Übersicht & more
)mdx";
  const Files files{{"a.mdx", source}, {"_note.mdx", "---\ntitle: x\n---\nNeeds **Node**."}};
  EXPECT_THAT(linesOf(readPage("a.mdx", files).value().value()),
              ElementsAre("Needs Node.", "#packages With a package manager", "npm",
                          "Run this:", "import App from './app';\n<App />",
                          "Short of time\nUse a List<String> and <Tabs> with <your-key>.",
                          "import duties are not covered.", "#overview Übersicht & more",
                          "#übersicht--more Übersicht & more"));
}

TEST(DocsPage, GivesEachSectionAnAnchorOfItsOwn) {
  EXPECT_THAT(linesOf(pageOf("a.md", "## Step\n## Step\n## Step 1\n## ???")),
              ElementsAre("#step Step", "#step-1 Step", "#step-1-1 Step 1", "#-1 ???"));
}

TEST(DocsPage, ReadsAnAttributeByItsWholeName) {
  EXPECT_THAT(pageOf("a.md", R"(<img data-src="blurred.png" src="sharp.png">)").images,
              ElementsAre("sharp.png"));
}

TEST(DocsPage, TakesAnyNumberOfUnclosedMdxBlocks) {
  const std::vector<std::string_view> lines(100'000, "```mdx-code-block");
  EXPECT_EQ(pageOf("a.mdx", join(lines, "\n")).sections.front().passages.size(), 1U);
}

TEST(DocsPage, EndsACircleOfImports) {
  const Files files{{"a.mdx", "import B from './_b.mdx';\n\n<B />"},
                    {"_b.mdx", "import A from './a.mdx';\n\nText\n\n<A /><A />"}};
  EXPECT_EQ(linesOf(readPage("a.mdx", files).value().value()).at(0), "Text");
}

TEST(DocsContents, FollowFoldersAndPositions) {
  const Collection collection({{"10-last.md", "# Last"},
                               {"2-how-to/b.md", "---\nsidebar_position: 1\nsidebar_label: Bee\n---"},
                               {"2-how-to/a.md", "# A"},
                               {"2-how-to/c.md", "---\nunlisted: true\n---"},
                               {"api/_category_.json", R"({"label": "API", "position": 1})"},
                               {"api/x.md", "# X"},
                               {"index.md", "# Home"}},
                              {}, {});
  EXPECT_EQ(labelsOf(collection.contents()), "Home, API (X), How to (Bee, A), Last");
}

TEST(DocsContents, FollowTheFrontPageWhereThereAreNoFolders) {
  const Collection collection({{"index.md", "# Home\n## Start\n- [Second](b.md): first\n- [First](a.md)"},
                               {"a.md", "# A"},
                               {"b.md", "# B"},
                               {"c.md", "# C"}},
                              {}, {});
  EXPECT_EQ(labelsOf(collection.contents()), "Home, Start (B, A), More (C)");
}

TEST(Mdx, TakesAnAdmonitionWithoutAKind) {
  for (const std::string opening : {":::{tip}", ":::[]"}) {
    const std::string markdown = flattenMdx(opening + "\nMind the gap.\n:::\n", [](auto) { return ""; });
    EXPECT_THAT(markdown,
                testing::AllOf(testing::HasSubstr("**Note**"), testing::HasSubstr("Mind the gap.")));
  }
}

}  // namespace
}  // namespace mcpstack::docs
