#include "native/agent/guardrails/link_filter.h"

#include <gmock/gmock.h>

namespace mcpstack::agent {
namespace {

std::string filtered(std::string_view text, std::size_t deltaSize) {
  LinkFilter filter(
      [](std::string_view target) { return target.starts_with("/read") || target == "https://ok.test"; });
  std::string output;
  for (std::size_t at = 0; at < text.size(); at += deltaSize) {
    output += filter(text.substr(at, deltaSize), false);
  }
  return output + filter("", true);
}

TEST(LinkFilter, KeepsOnlyAllowedLinksHoweverTheTextIsCut) {
  const std::vector<std::pair<std::string_view, std::string_view>> cases{
      {"See [the page](/read#top).", "See [the page](/read#top)."},
      {"See [the page](/other).", "See the page."},
      {R"([a](/read "Title") [b](/other "/read"))", "[a](/read) b"},
      {"[a [b] c](/other)", "[a [b] c]\\(/other)"},
      {"[a](/other)(/more)", "a(/more)"},
      {"[https://bad.test](/other)", "`https://bad.test`"},
      {"Go to HTTPS://bad.test/x, or https://ok.test.", "Go to `HTTPS://bad.test/x`, or https://ok.test."},
      {"<https://bad.test> www.bad.test", "`https://bad.test` `www.bad.test`"},
      {"[a][1]\n\n[1]: /other", "[a][1]\n\n[1]\\: /other"},
      {"[a](\n/other)", "[a]\\(\n/other)"},
      {"Use `list[0](x)` and ``a](b)``", "Use `list[0](x)` and `a](b)`"},
      {"ftp://bad.test at 10:30", "ftp\\://bad.test at 10:30"},
      {"- ```sh\n  a\n  ```\n\n[a](/other)", "```sh\na\n```\n\na"},
      {"- a\n  ```\n[a](/other)", "- a\n```\n[a](/other)"},
      {"`a | b`", "`a `|` b`"},
      {"` https://bad.test", "\\` `https://bad.test`"},
      {"ht[tp://bad.test](/other)", "ht tp\\://bad.test"},
      {"<https:bad.test> <img src=x>", "\\<https:bad.test> \\<img src=x>"},
      {"https://ok.test[secret] <https://ok.test>.", "https://ok.test [secret] https://ok.test."},
      {"1. Run\n   ```sh\n   a[0](x)\n     b\n   ```", "1. Run\n```sh\na[0](x)\n  b\n```"},
      {"\\`[a](/other)`", "\\` a\\`"},
      {"```js\nf[0](x) https://bad.test\n```\n[a](/other)", "```js\nf[0](x) https://bad.test\n```\na"},
      {"```x``` [a](/other)", "`x` a"},
      {"Größe [ü", "Größe [ü"},
  };
  for (const auto& [text, expected] : cases) {
    for (const std::size_t deltaSize : {1, 2, 3, 7, 1000}) {
      EXPECT_EQ(filtered(text, deltaSize), expected) << "in deltas of " << deltaSize;
    }
  }
}

TEST(LinkFilter, CanLeaveARefusedAddressReadable) {
  LinkFilter filter([](std::string_view) { return false; }, LinkFilter::Refused::shown);
  EXPECT_EQ(filter("[Track](https://a.test/1), [Mail](mailto:b@a.test), [Page](/x?y)", true),
            "Track `https://a.test/1`, Mail `mailto:b@a.test`, Page");
  EXPECT_EQ(filter("\n[https://a.test](https://a.test)", true), "\n`https://a.test`");
}

TEST(LinkFilter, HoldsBackOnlyWhatMayBecomeALink) {
  LinkFilter filter([](std::string_view) { return false; });
  EXPECT_EQ(filter("Plain words pass. Not [this", false), "Plain words pass. Not ");
  EXPECT_EQ(filter("](/x) yet", false), "this yet");
}

}  // namespace
}  // namespace mcpstack::agent
