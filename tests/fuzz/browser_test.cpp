// These tests check properties of the parsers in shared/, which the browser runs too.
#include <gmock/gmock.h>

#include "shared/agui/json_patch.h"
#include "shared/core/codec.h"
#include "shared/core/schema.h"
#include "shared/core/text.h"
#include "shared/dashboard/client_tools.h"
#include "shared/dashboard/routes.h"
#include "shared/session/session.h"
#include "tests/fuzz/mutator.h"
#include "tests/support/sse_events.h"

namespace mcpstack::fuzz {
namespace {

TEST(Json, ReadsBackWhatItWrites) {
  forEachCase(2000, [](Mutator& mutator) {
    const std::string text = recordInput(mutator.text(mutator.json(seeds("extremes")).dump()));
    ASSERT_TRUE(Json::parse(Json(text).dump()));
    const Result<Json> json = Json::parse(text);
    if (!json) return;
    const Result<Json> again = Json::parse(json->dump());
    ASSERT_TRUE(again) << again.error().message;
    EXPECT_EQ(again->dump(), json->dump());
  });
}

TEST(Sse, GivesTheSameEventsHoweverTheStreamIsCut) {
  forEachCase(3000, [](Mutator& mutator) {
    const std::string stream = recordInput(mutator.text(mutator.randomWords(seeds("sseWords"), 40)));
    EXPECT_EQ(sseEventsOf(mutator.cut(stream)), sseEventsOf({stream}));
  });
}

// Plays a transcript of tests/shared/session, and gives the thread that it ends with.
class SessionPlayer {
 public:
  SessionPlayer(JsonView transcript, Mutator* cutter) : cutter_(cutter) {
    send(Json(transcript["page"]).set("type", "configure"));
    send(Json::object({{"type", "start"}, {"agentId", "agent"}, {"freshThreadId", "t"}, {"idSeed", "1_"}}));
    for (const JsonView step : transcript["steps"].items()) {
      now_ += std::clamp<std::int64_t>(step["after"].integer(), 0, 1'000'000'000);
      if (step["send"].exists()) send(step["send"]);
      for (const JsonView event : step["events"].items()) {
        receive("data: " + event.dump() + "\n\n");
      }
      if (step["close"].exists()) send(Json(step["close"]).set("type", "closed").set("stream", stream_));
    }
  }

  [[nodiscard]] std::string thread() const { return session_.messages(); }

 private:
  void send(JsonView message) { take(session_.send(message.dump(), now_)); }

  void receive(std::string_view bytes) {
    const std::int64_t stream = stream_;
    for (const std::string_view piece : cutter_ != nullptr ? cutter_->cut(bytes) : std::vector{bytes}) {
      take(session_.receive(stream, piece, now_));
    }
  }

  void take(const std::string& text) {
    const Json commands = Json::literal(text);
    ASSERT_TRUE(commands.isArray()) << text;
    for (const JsonView command : commands.items()) {
      if (command["type"].string() == "open") stream_ = command["stream"].integer();
    }
  }

  Mutator* cutter_;
  session::Session session_{&session::productDashboard()};
  std::int64_t stream_ = 0;
  std::int64_t now_ = 0;
};

TEST(Session, WritesValidCommandsAndTheSameThreadHoweverEventsAreCut) {
  std::vector<Json> transcripts;
  for (const std::string& file : readFixtures("shared/session/transcripts", ".json")) {
    const Json cases = Json::literal(file);
    for (const auto [name, transcript] : cases.members()) {
      Json steps;
      for (Json step : transcript["steps"].items()) {
        step.take("expect");
        steps.push(std::move(step));
      }
      transcripts.push_back(Json::object({{"page", transcript["page"]}, {"steps", steps}}));
    }
  }
  forEachCase(500, [&](Mutator& mutator) {
    const Json transcript = mutator.json(mutator.pick(transcripts), seeds("events"));
    recordInput(transcript.dump());
    const std::string thread = SessionPlayer(transcript, nullptr).thread();
    EXPECT_TRUE(Json::literal(thread).isArray());
    EXPECT_EQ(SessionPlayer(transcript, &mutator).thread(), thread);
  });
}

TEST(Session, TakesAnyCardThatAModelWrites) {
  forEachCase(500, [](Mutator& mutator) {
    const JsonView call = mutator.pick(seeds("cards"));
    ASSERT_TRUE(dashboard::checkClientCall(call["name"].string(), call["arguments"])) << call.dump();
    const std::string arguments = recordInput(mutator.json(call["arguments"]).dump());
    const Json events = Json::array({Json::object({{"type", "RUN_STARTED"}}),
                                     Json::object({{"type", "TOOL_CALL_CHUNK"},
                                                   {"toolCallId", "c"},
                                                   {"toolCallName", call["name"]},
                                                   {"delta", arguments}}),
                                     Json::literal(R"({"type": "RUN_FINISHED",
                                       "outcome": {"type": "success", "pendingToolCallIds": ["c"]}})")});
    const Json steps =
        Json::array({Json::literal(R"({"send": {"type": "say", "text": "Show it"}})"),
                     Json::object({{"events", events}, {"close", Json::object({{"status", 200}})}})});
    const SessionPlayer player(Json::object({{"page", seeds("dashboardPage")}, {"steps", steps}}), nullptr);

    // The browser refuses what the server would.
    const Json thread = Json::literal(player.thread());
    const JsonView result = thread.at(thread.size() - 1);
    if (!dashboard::checkClientCall(call["name"].string(), Json::literal(arguments))) {
      EXPECT_THAT(result["error"].copyString(), testing::StartsWith("invalid_argument")) << thread.dump();
    }
  });
}

TEST(JsonPatch, EqualsItsOperationsAppliedOneByOne) {
  forEachCase(2000, [](Mutator& mutator) {
    Json patch = Json::array();
    for (std::size_t count = mutator.below(6); count > 0; --count) {
      patch.push(Json::object({{"op", mutator.pick(seeds("patchOperations"))},
                               {"path", mutator.randomWords(seeds("pointerWords"), 2)},
                               {"from", mutator.randomWords(seeds("pointerWords"), 2)},
                               {"value", mutator.pick(seeds("extremes"))}}));
    }
    if (mutator.oneIn(3)) patch = mutator.json(patch);
    recordInput(patch.dump());

    std::optional<Json> stepwise = Json(seeds("state"));
    for (const JsonView operation : patch.items()) {
      if (stepwise) stepwise = agui::applyPatch(*stepwise, Json::array({operation}));
      if (!stepwise || operation["op"].string() != "replace") continue;
      EXPECT_EQ(stepwise->pointer(operation["path"].string()).dump(), operation["value"].dump());
    }
    const std::optional<Json> whole = agui::applyPatch(seeds("state"), patch);
    EXPECT_EQ(whole ? whole->dump() : "refused", stepwise ? stepwise->dump() : "refused");
  });
}

TEST(Routes, StayInTheDashboardAndResolveToThemselves) {
  forEachCase(2000, [](Mutator& mutator) {
    const auto table = dashboard::routeTable();
    const std::string path = replaceAll(table[mutator.below(table.size())].pattern, ":", "");
    const std::string route = path + mutator.randomWords(seeds("routeWords"), 4);
    const auto page = dashboard::resolveRoute(recordInput(mutator.oneIn(2) ? mutator.text(route) : route));
    if (!page) return;
    const std::string_view resolvedPath = std::string_view(page->route).substr(0, page->route.find('?'));
    EXPECT_TRUE(resolvedPath.starts_with('/') && !resolvedPath.contains("//"));
    EXPECT_EQ(resolvedPath.find_first_of("\\.%:"), std::string_view::npos);
    EXPECT_EQ(toJson(dashboard::resolveRoute(page->route).value()).dump(), toJson(*page).dump());
  });
}

TEST(Schema, GivesAVerdictThatAlternativesAgreeWith) {
  forEachCase(1500, [](Mutator& mutator) {
    const Json schema = mutator.json(seeds("schema"), seeds("schemaParts"));
    const Json arguments = mutator.oneIn(2) ? mutator.json(seeds("arguments")) : Json(seeds("arguments"));
    recordInput(schema.dump());
    recordInput(arguments.dump());
    const Result<> verdict = validate(schema, arguments);
    if (!verdict) {
      EXPECT_LT(verdict.error().message.size(), 1500U);
    }
    // A reference would lead elsewhere once the schema is wrapped.
    if (schema.dump().contains("$ref")) return;
    const Json either = Json::object({{"anyOf", Json::array({false, schema})}});
    const Json both = Json::object({{"allOf", Json::array({true, schema})}});
    EXPECT_EQ(validate(either, arguments).has_value(), verdict.has_value());
    EXPECT_EQ(validate(both, arguments).has_value(), verdict.has_value());
  });
}

}  // namespace
}  // namespace mcpstack::fuzz
