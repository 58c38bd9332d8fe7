// These tests check properties of the parsers that only the server has.
#include <gmock/gmock.h>

#include <set>

#include "native/agent/guardrails/link_filter.h"
#include "native/agent/input/run_input.h"
#include "native/base/headers.h"
#include "native/base/log.h"
#include "native/docs/markdown.h"
#include "native/docs/tools.h"
#include "native/models/protocols/anthropic/anthropic.h"
#include "native/models/protocols/chat/chat.h"
#include "native/models/protocols/responses/responses.h"
#include "native/openapi/openapi.h"
#include "native/openapi/read/yaml_reader.h"
#include "native/site/article.h"
#include "shared/core/codec.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "tests/fuzz/mutator.h"

namespace mcpstack::fuzz {
namespace {

TEST(RunInput, IsRefusedOrWithinItsLimits) {
  ASSERT_TRUE(agent::RunInput::parse(seeds("runInput").dump()));
  forEachCase(1500, [](Mutator& mutator) {
    const std::string body = mutator.json(seeds("runInput"), seeds("schemaParts")).dump();
    const auto input = agent::RunInput::parse(recordInput(mutator.oneIn(5) ? mutator.text(body) : body));
    if (!input) {
      EXPECT_THAT(input.error().code, testing::AnyOf(Code::invalid_argument, Code::too_large));
      return;
    }
    EXPECT_FALSE(input->threadId.empty());
    for (const agent::RunInput::UserMessage& message : input->userMessages) {
      EXPECT_FALSE(message.id.empty() || message.content.bytes() == 0);
      EXPECT_LE(countCharacters(message.content.text), agent::maxMessageCharacters);
    }
    for (const Tool& tool : input->page.frontendTools) {
      EXPECT_TRUE(Json::literal(tool.inputSchema).isObject());
    }
  });
}

std::string withoutLinks(const std::vector<std::string_view>& deltas) {
  agent::LinkFilter filter([](std::string_view target) { return target == "/read"; });
  std::string output;
  for (const std::string_view delta : deltas) {
    output += filter(delta, false);
  }
  return output + filter("", true);
}

TEST(LinkFilter, GivesTheSameTextHoweverItIsCut) {
  forEachCase(3000, [](Mutator& mutator) {
    const std::string text = recordInput(mutator.randomWords(seeds("linkWords"), 14));
    EXPECT_EQ(withoutLinks(mutator.cut(text)), withoutLinks({text}));
  });
}

TEST(LinkFilter, LeavesNoOtherLinkThatAMarkdownParserFinds) {
  forEachCase(3000, [](Mutator& mutator) {
    const std::string output =
        recordInput(withoutLinks({recordInput(mutator.randomWords(seeds("linkWords"), 14))}));
    const docs::Document document = docs::parseMarkdown(output);
    for (const cmark_node_type type : {CMARK_NODE_LINK, CMARK_NODE_IMAGE}) {
      for (const docs::Node link : docs::descendantsOf(document.get(), type)) {
        EXPECT_STREQ(cmark_node_get_url(link), "/read");
      }
    }
  });
}

TEST(Yaml, ReadsIntoValidJson) {
  const std::vector<std::string> files{readFixture("native/openapi/library.yaml"),
                                       seeds("yaml").copyString()};
  forEachCase(1000, [&](Mutator& mutator) {
    const Result<Json> read =
        openapi::parseYaml(recordInput(mutator.text(mutator.pick(files), seeds("yamlWords"))));
    if (!read) return;
    EXPECT_TRUE(Json::parse(read->dump()));
  });
}

void checkRequestOf(const openapi::Operation& operation, Mutator& mutator) {
  const Json schema = Json::literal(operation.tool.inputSchema);
  ASSERT_EQ(schema["type"].string(), "object");
  Json arguments = Json::object();
  for (const auto [name, property] : schema["properties"].members()) {
    const Json text = mutator.randomWords(seeds("urlWords"), 3);
    arguments.add(name, mutator.oneIn(3) ? Json(mutator.pick(seeds("extremes"))) : text);
  }
  recordInput(operation.binding + " " + arguments.dump());
  const net::Url base = net::Url::parse("https://api.test/v1").value();
  const auto request = openapi::buildRequest(Json::literal(operation.binding), base, arguments);
  if (!request) return;
  const std::string normalized = base.resolve(request->url.text()).value().text();
  EXPECT_THAT(normalized + "/", testing::ContainsRegex("^https://api.test/v1[/?]"));
  EXPECT_EQ(request->url.target().find_first_of(" \r\n#"), std::string::npos);
  for (const auto& [name, value] : request->headers) {
    EXPECT_TRUE(isHeaderName(name) && isHeaderValue(value)) << name << ": " << value;
  }
}

TEST(OpenApi, GivesDistinctToolsWhoseRequestsStayUnderTheBaseUrl) {
  std::vector<Json> specs{openapi::parseYaml(readFixture("native/openapi/library.yaml")).value()};
  std::ranges::copy(seeds("specs").items(), std::back_inserter(specs));
  forEachCase(600, [&](Mutator& mutator) {
    const std::string spec = recordInput(mutator.json(mutator.pick(specs), seeds("schemaParts")).dump());
    const Result<openapi::Api> api = openapi::compile(spec, std::nullopt);
    if (!api) return;
    std::set<std::string> names;
    for (const openapi::Operation& operation : api->operations) {
      EXPECT_TRUE(isPlainName(operation.tool.name) && names.insert(operation.tool.name).second);
      if (!operation.unsupported) checkRequestOf(operation, mutator);
    }
  });
}

TEST(OpenApi, ReadsAnyAnswerIntoValidText) {
  forEachCase(1000, [](Mutator& mutator) {
    const net::Response response{
        .status = mutator.oneIn(2) ? 200 : 500,
        .headers = {{"Content-Type", mutator.pick(seeds("mediaTypes")).copyString()}},
        .body = recordInput(mutator.text(mutator.randomWords(seeds("markdownWords"), 20)))};
    const ToolResult result = openapi::readResponse(response);
    const bool isUndecodable = !result && result.error().message.contains("cannot be read as");
    EXPECT_EQ(result.has_value(), response.ok() && !isUndecodable);
    EXPECT_TRUE(!isUndecodable || response.headers.front().second.contains("charset"));
    if (!result) return;
    EXPECT_TRUE(isUtf8(result->forModel().text));
  });
}

using MakeStream = decltype(&models::chatStream);

std::string completionOf(MakeStream makeStream, const std::vector<std::string_view>& pieces) {
  std::string seen;
  const models::Listener listener{[&](std::string_view delta) { seen += delta; }};
  const auto stream = makeStream(listener, "key");
  for (const std::string_view piece : pieces) {
    if (!stream->feed(piece)) break;
  }
  const models::Completed completed = stream->finish();
  const models::Tokens tokens = stream->tokens(0);
  EXPECT_GE(std::min({tokens.input, tokens.output, tokens.cacheRead, tokens.cacheWrite}), 0);
  if (!completed) return seen + completed.error().error.text();
  return seen + toJson(completed->calls).dump() + completed->reasoning.dump();
}

TEST(ProviderStreams, GiveTheSameCompletionHoweverTheyAreCut) {
  forEachCase(1500, [](Mutator& mutator) {
    constexpr std::pair<MakeStream, std::string_view> protocols[] = {
        {models::chatStream, "openAiEvents"},
        {models::responsesStream, "responsesEvents"},
        {models::anthropicStream, "anthropicEvents"}};
    const auto& [makeStream, seedName] = protocols[mutator.below(std::size(protocols))];
    const Json events = mutator.json(seeds(seedName));
    std::string stream;
    for (const JsonView event : events.items()) {
      stream += "data: " + event.dump() + "\n\n";
    }
    stream = recordInput(mutator.oneIn(4) ? mutator.text(stream, seeds("sseWords")) : stream);
    EXPECT_EQ(completionOf(makeStream, mutator.cut(stream)), completionOf(makeStream, {stream}));
  });
}

TEST(Urls, CanBeSentAndParseToThemselves) {
  const net::Url base = net::Url::parse("https://api.test/v1/items?page=1").value();
  forEachCase(4000, [&](Mutator& mutator) {
    std::string text = (mutator.oneIn(2) ? "http://" : "") + mutator.randomWords(seeds("urlWords"), 6);
    text = recordInput(mutator.oneIn(4) ? mutator.text(text) : text);
    const Result<net::Url> url = mutator.oneIn(2) ? net::Url::parse(text) : base.resolve(text);
    if (!url) return;
    EXPECT_TRUE(std::ranges::all_of(url->text(), [](char byte) { return byte > ' ' && byte < 0x7F; }));
    const Result<net::Url> again = net::Url::parse(url->text());
    ASSERT_TRUE(again) << url->text();
    EXPECT_EQ(again->hostAndPort() + again->target(), url->hostAndPort() + url->target());
  });
}

TEST(DocsPages, BecomeHtmlWithoutScriptsAndCanBeSearched) {
  log::setLevel(log::Level::error);
  forEachCase(300, [](Mutator& mutator) {
    const JsonView words = seeds("markdownWords");
    const std::string source = mutator.text(seeds("mdx").string(), words) + mutator.randomWords(words, 30);
    const docs::Files files{{"guide.mdx", recordInput(source)},
                            {"_part.mdx", recordInput(mutator.randomWords(words, 8))}};
    const docs::Collection collection(files, {}, {});
    const Json search = Json::object({{"query", "install " + mutator.randomWords(words, 4, " ")}});
    EXPECT_TRUE(docs::callTool(collection, docs::searchTool, search));
    const docs::Page* page = collection.withSlug("guide");
    if (page == nullptr) return;
    const std::string html = lowercase(site::renderArticle(collection, *page));
    for (const char* danger : {"<script", "<iframe", "=\"javascript:", "src=\"http", "onerror=\""}) {
      EXPECT_THAT(html, testing::Not(testing::HasSubstr(danger)));
    }
  });
}

}  // namespace
}  // namespace mcpstack::fuzz
