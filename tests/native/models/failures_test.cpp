#include "native/models/protocols/failures.h"

#include <future>

#include "tests/native/models/mock_provider.h"

namespace mcpstack::models {
namespace {

using namespace std::chrono_literals;
using Failures = MockProvider;
using enum ProviderFailure::Remedy;

// Writes one piece, and then holds the stream open until the client closes it.
http::Response stalledStream(std::promise<void>& closed) {
  return {.contentType = "text/event-stream", .stream = [&closed](http::Stream& stream) {
            stream.write(chunk(R"({"content":"Hello there"})"));
            while (stream.isOpen()) {
              std::this_thread::sleep_for(2ms);
            }
            closed.set_value();
          }};
}

http::Response refusal(int status, Headers headers = {{"retry-after-ms", "0"}}) {
  http::Response response = jsonResponse("{}", status);
  response.headers = std::move(headers);
  return response;
}

TEST_F(Failures, EachHasItsOwnMessageWithoutTheKey) {
  const std::string leak = R"({"error":{"message":"Bad )" + std::string(secretKey) + R"("}})";
  const std::string overflow = "too long for the model's context";
  const std::tuple<http::Response, std::string, ProviderFailure::Remedy> failures[] = {
      {jsonResponse(leak, 401), "did not accept the API key", none},
      {jsonResponse(R"([{"error":{"message":"API key not valid."}}])", 400), "did not accept the API key",
       none},
      {jsonResponse(leak, 429), "rate limit", retry},
      {jsonResponse(leak, 402), "run out of credit", none},
      {jsonResponse(R"({"error":{"code":"insufficient_quota"}})", 429), "run out of credit", none},
      {jsonResponse(R"({"error":{"code":"context_length_exceeded"}})", 400), overflow, sendLess},
      {jsonResponse(R"({"error":{"message":"prompt is too long: 9 tokens > 8"}})", 400), overflow, sendLess},
      {jsonResponse(R"({"error":{"message":"exceeds the available context size"}})", 400), overflow,
       sendLess},
      {jsonResponse(R"({"message":"\"auto\" tool choice requires --enable-auto-tool-choice"})", 400),
       "--enable-auto-tool-choice", none},
      {jsonResponse(R"({"error":{"message":"tools param requires --jinja flag"}})", 500), "--jinja", retry},
      {jsonResponse("[" + leak + "]", 400), "(HTTP 400): Bad [key]", none},
      {jsonResponse(R"({"error":{"message":"Provider returned error","metadata":{"provider_name":"Vertex",
                        "raw":"{\"error\":{\"message\":\"Tool names must be unique\"}}"}}})",
                    400),
       "Vertex: Tool names must be unique", none},
      {jsonResponse("<html>", 502), "(HTTP 502).", retry},
      {jsonResponse("{}", 408), "(HTTP 408).", retry},
      {jsonResponse("{}", 409), "(HTTP 409).", retry},
      {jsonResponse("{}", 529), "overloaded", retry},
      {jsonResponse(leak), "Bad [key]", none},
      {jsonResponse(R"({"choices":[]})"), "did not answer with a stream", none},
      {eventStreamResponse({chunk(R"({"content":"a"})"), dataEvent(leak), doneEvent}), "Bad [key]", none},
      {eventStreamResponse({dataEvent(R"({"error":{"code":429}})")}), "rate limit", retry},
      {eventStreamResponse({dataEvent(R"({"error":"out of memory"})")}), "out of memory", none},
      {refusal(500, {{"x-should-retry", "false"}}), "(HTTP 500).", none},
      {refusal(400, {{"x-should-retry", "true"}}), "(HTTP 400).", retry}};
  for (const auto& [response, expected, remedy] : failures) {
    const ProviderFailure failure = failureOf(response);
    EXPECT_EQ(failure.error.code, Code::upstream_failed);
    EXPECT_THAT(failure.error.message, AllOf(HasSubstr(expected), Not(HasSubstr(secretKey))));
    EXPECT_EQ(failure.remedy, remedy) << expected;
  }
}

TEST(RetryAfter, IsReadInEachOfItsForms) {
  const auto delayOf = [](const Headers& headers) {
    ProviderFailure failure;
    takeRetryAdvice(failure, headers, parseInstant("2027-03-15T10:00:00Z").value());
    return failure.retryAfter;
  };
  EXPECT_EQ(delayOf({{"Retry-After", "9"}, {"retry-after-ms", "250"}}), 250ms);
  EXPECT_EQ(delayOf({{"Retry-After", "1.5"}}), 1500ms);
  EXPECT_EQ(delayOf({{"Retry-After", "Mon, 15 Mar 2027 10:00:07 GMT"}}), 7s);
  EXPECT_EQ(delayOf({{"Retry-After", "Mon, 15 Mar 2027 09:00:00 GMT"}}), 0s);
  EXPECT_EQ(delayOf({{"Retry-After", "-1"}}), std::nullopt);
}

TEST_F(Failures, GeminiGivesItsDelayInTheBody) {
  const auto limited = [](const std::string& delay) {
    return jsonResponse(R"([{"error":{"details":[{"links":[]},{"retryDelay":")" + delay + "\"}]}}]", 429);
  };
  EXPECT_EQ(failureOf(limited("1.5s")).retryAfter, 1500ms);
  EXPECT_THAT(ask({limited("34s"), saying("Hi")}).reply.error().message, HasSubstr("a pause of 34 seconds"));
}

TEST_F(Failures, AnEmptyAnswerIsOneUnlessSomethingWasShownInItsPlace) {
  const auto answerAfter = [&](std::string_view tool) {
    appendStep(ask({calling(tool, "{}")}));
    return ask({saying(" ")}).reply;
  };
  EXPECT_EQ(answerAfter("listOrders").error().message, "The model gave an empty answer.");
  EXPECT_TRUE(answerAfter("renderOrderCard"));
}

TEST_F(Failures, AreTriedThreeTimes) {
  EXPECT_TRUE(ask({refusal(429), refusal(503), saying("Hi")}).reply);
  EXPECT_THAT(ask({refusal(429)}).reply.error().message, HasSubstr("rate limit"));
  EXPECT_EQ(server.requests().size(), 6);
}

TEST_F(Failures, AreNotTriedAgainAfterTextOrBeforeALongWait) {
  EXPECT_FALSE(ask({eventStreamResponse({chunk(R"({"content":"Hel"})")}), saying("Hi")}).reply);
  EXPECT_EQ(text, "Hel");
  EXPECT_FALSE(ask({refusal(429, {{"Retry-After", "3600"}}), saying("Hi")}).reply);
  EXPECT_EQ(server.requests().size(), 2);
}

TEST_F(Failures, AnOverflowIsTriedAgainWithLessHistory) {
  messages = {
      {.content = std::string(5000, 'x')}, {.role = Speaker::assistant, .content = "Yes"}, {.content = "Go"}};
  const http::Response overflow = jsonResponse(R"({"error":{"code":"context_length_exceeded"}})", 400);
  EXPECT_TRUE(ask({overflow, saying("Hi")}).reply);
  EXPECT_EQ(sent().pointer("/messages/1/content").string(), "Go");
  EXPECT_THAT(ask({overflow}).reply.error().message, HasSubstr("too long"));
  EXPECT_EQ(server.requests().size(), 4);
}

TEST_F(Failures, AnUnreachableProviderCostsNothing) {
  server.stop();
  const Provider::Outcome outcome = sendOnce({});
  EXPECT_THAT(outcome.completed.error().error.message, HasSubstr("could not be reached"));
  EXPECT_EQ(outcome.tokens.input, 0);
}

TEST_F(Failures, AProviderThatStallsIsGivenUp) {
  std::promise<void> closed;
  settings.timeoutSeconds = 1;
  EXPECT_THAT(failureOf(stalledStream(closed)).error.message, HasSubstr("took too long"));
  server.stop();
}

TEST_F(Failures, StopClosesTheConnectionAndCountsWhatWasUsed) {
  std::promise<void> closed;
  stopsAtFirstText = true;
  const Step step = ask({stalledStream(closed)});
  closed.get_future().wait();
  server.stop();
  EXPECT_EQ(step.reply.error().code, Code::cancelled);
  const store::UsageTotal total = store::totalUsage(database.read(), {.organizationId = "org"});
  EXPECT_EQ(total.inputTokens, step.usage->inputTokens);
  EXPECT_GT(total.inputTokens, 0);
  EXPECT_EQ(total.outputTokens, 4);
}

TEST_F(Failures, TellAVisitorNothingAboutTheInstallation) {
  spender.isVisitor = true;
  EXPECT_EQ(ask({jsonResponse("{}", 401)}).reply.error().message,
            "The assistant could not answer just now. Please try again.");
}

}  // namespace
}  // namespace mcpstack::models
