#include "tests/native/openapi/support.h"

namespace mcpstack::openapi {
namespace {

Operation getWith(const std::string& path, const std::string& parameters, const std::string& rest = "") {
  return operationAt(path, "{get: {parameters: [" + parameters + "]}}", rest);
}

Operation swaggerPost(const std::string& operation) {
  return operationAt("/x", "{post: " + operation + "}", "", "swagger: '2.0'");
}

// Returns the multipart body, with "B" in place of the random boundary.
std::string multipartOf(const Operation& operation, std::string_view arguments) {
  const net::Request request = call(operation, arguments).value();
  const std::string_view type = headerValue(request.headers, "Content-Type");
  return replaceAll(request.body, type.substr(type.find("boundary=") + 9), "B");
}

TEST(Parameters, FollowEveryStyle) {
  struct Case {
    std::string declared, scalar, array, object;
  };
  const std::vector<Case> cases = {
      {"in: path", "/a%20b", "/1,2", "/k,1,m,2"},
      {"in: path, explode: true", "/a%20b", "/1,2", "/k=1,m=2"},
      {"in: path, style: label", "/.a%20b", "/.1,2", "/.k,1,m,2"},
      {"in: path, style: label, explode: true", "/.a%20b", "/.1.2", "/.k=1.m=2"},
      {"in: path, style: matrix", "/;v=a%20b", "/;v=1,2", "/;v=k,1,m,2"},
      {"in: path, style: matrix, explode: true", "/;v=a%20b", "/;v=1;v=2", "/;k=1;m=2"},
      {"in: query", "/?v=a%20b", "/?v=1&v=2", "/?k=1&m=2"},
      {"in: query, explode: false", "/?v=a%20b", "/?v=1,2", "/?v=k,1,m,2"},
      {"in: query, style: spaceDelimited", "/?v=a%20b", "/?v=1%202", "/?v=k%201%20m%202"},
      {"in: query, style: pipeDelimited", "/?v=a%20b", "/?v=1%7C2", "/?v=k%7C1%7Cm%7C2"},
      {"in: query, style: deepObject", "/?v=a%20b", "/?v%5B%5D=1&v%5B%5D=2", "/?v%5Bk%5D=1&v%5Bm%5D=2"},
      {"in: query, content: {application/json: {}}", "/?v=%22a%20b%22", "/?v=%5B1%2C2%5D",
       "/?v=%7B%22k%22%3A1%2C%22m%22%3A2%7D"},
  };
  for (const auto& [declared, scalar, array, object] : cases) {
    const Operation operation =
        getWith(declared.contains("path") ? "/{v}" : "/", "{name: v, " + declared + "}");
    EXPECT_EQ(targetOf(operation, R"({"v": "a b"})"), "/v1" + scalar);
    EXPECT_EQ(targetOf(operation, R"({"v": [1, 2]})"), "/v1" + array);
    EXPECT_EQ(targetOf(operation, R"({"v": {"k": 1, "m": 2}})"), "/v1" + object);
  }
}

TEST(Parameters, FollowSwaggerCollectionFormats) {
  for (const auto& [format, query] : QueryParameters{
           {"csv", "a,b"}, {"ssv", "a%20b"}, {"tsv", "a%09b"}, {"pipes", "a%7Cb"}, {"multi", "a&v=b"}}) {
    const Operation operation =
        swaggerPost("{parameters: [{name: v, in: query, type: array, collectionFormat: " + format + "}]}");
    EXPECT_EQ(targetOf(operation, R"({"v": ["a", "b"]})"), "/v1/x?v=" + query);
  }
}

TEST(Parameters, CannotLeaveTheirPathSegment) {
  const Operation operation = getWith("/files/{name}/meta", "");
  EXPECT_EQ(targetOf(operation, R"({"name": "a/b?c#d%2F{name}"})"),
            "/v1/files/a%2Fb%3Fc%23d%252F%7Bname%7D/meta");
  for (const std::string value : {"", ".", "..", "../admin", "%2e%2e", R"(a\\..)"}) {
    EXPECT_THAT(failureOf(operation, R"({"name": ")" + value + "\"}"), HasSubstr("part of the path"))
        << value;
  }
  EXPECT_THAT(failureOf(operation, "{}"), HasSubstr("required"));
}

TEST(Parameters, LoseThePatternsThatFrameworksWriteIntoAPath) {
  for (const std::string pattern : {"[0-9]+", "[0-9]{3}", "(a|b)?", "[^#]{1,2}/../x"}) {
    EXPECT_EQ(targetOf(getWith("/a/{id:" + pattern + "}:run", ""), R"({"id": "7"})"), "/v1/a/7:run");
  }
}

TEST(Parameters, JoinAQueryInThePath) {
  const Operation operation =
      getWith("/a?beta=true&q={term}#second", "{name: url, in: query, allowReserved: true}");
  EXPECT_EQ(targetOf(operation, R"({"q": "x", "url": "a/b&c=d"})"), "/v1/a?beta=true&q=x&url=a/b%26c%3Dd");
}

TEST(Parameters, OfOneNameAreBothArguments) {
  const Operation operation = operationAt("/{id}", R"({
    parameters: [{name: id, in: query, required: true, schema: {type: string}}],
    get: {parameters: [{name: id, in: query, schema: {type: integer}}, {name: id, in: path}]}})");
  EXPECT_EQ(targetOf(operation, R"({"id": "a", "id_query": 2.0})"), "/v1/a?id=2");
  EXPECT_EQ(targetOf(operation, R"({"id": "a"})"), "/v1/a");
}

TEST(Parameters, FillHeadersAndCookiesWithoutInjection) {
  const Operation operation =
      getWith("/", "{name: X-Tags, in: header}, {name: a, in: cookie}, {name: b, in: cookie}");
  const Headers headers =
      call(operation, R"({"X-Tags": ["p q", "r"], "a": "1; admin=1\r\n", "b": "x=="})")->headers;
  EXPECT_EQ(headerValue(headers, "X-Tags"), "p q,r");
  EXPECT_EQ(headerValue(headers, "Cookie"), "a=1%3B%20admin=1%0D%0A; b=x==");
  EXPECT_THAT(failureOf(operation, R"({"X-Tags": "a\r\nHost: b"})"), HasSubstr("line break"));
  EXPECT_THAT(failureOf(operation, R"({"a": {"b=c": 1}})"), HasSubstr("cannot name a cookie"));
}

TEST(Parameters, CannotSetReservedHeaders) {
  for (const std::string name : {"Host", "authorization", "Content-Length", "Transfer_Encoding", "Cookie",
                                 "X-Forwarded-For", "X-HTTP-Method-Override", "X-Key"}) {
    const Operation operation =
        getWith("/", "{name: " + name + ", in: header, required: true}",
                "components: {securitySchemes: {key: {type: apiKey, in: header, name: x-key}}}");
    EXPECT_EQ(failureOf(operation, "{}"), "accepted") << name;
    EXPECT_THAT(failureOf(operation, "{\"" + name + "\": \"x\"}"), HasSubstr("not a known argument"));
  }
}

TEST(Body, FieldsAreArguments) {
  const Operation operation = postOf("application/json", R"({schema: {allOf: [
    {required: [name, id], properties: {name: {type: string}, id: {readOnly: true}}},
    {properties: {note: {type: string, nullable: true}}}]}})");
  const net::Request request = call(operation, R"({"name": "a", "note": null})").value();
  EXPECT_EQ(request.method, "POST");
  EXPECT_EQ(request.body, R"({"name":"a","note":null})");
  EXPECT_EQ(headerValue(request.headers, "Content-Type"), "application/json");
  EXPECT_THAT(failureOf(operation, R"({"name": "a", "ntoe": "b"})"), HasSubstr(R"("ntoe" is not a known)"));
  EXPECT_THAT(failureOf(operation, "{}"), HasSubstr(R"("name" is required)"));
}

TEST(Body, IsOneArgumentWhenFieldsWouldBeUnsound) {
  const Operation clash = operationAt(
      "/{id}", "{put: {requestBody: {content: {application/json: {schema: {properties: {id: {}}}}}}}}");
  EXPECT_EQ(targetOf(clash, R"({"id": "old", "body": {"id": "new"}})"), "/v1/old");
  EXPECT_EQ(bodyOf(clash, R"({"id": "old", "body": {"id": "new"}})"), R"({"id":"new"})");
  for (const std::string schema : {"{type: object}", "{oneOf: [{required: [a]}, {required: [b]}]}",
                                   "{properties: {b: {}}, additionalProperties: true}"}) {
    EXPECT_EQ(bodyOf(postOf("application/json", "{schema: " + schema + "}"), R"({"body": {"a": 1}})"),
              R"({"a":1})");
  }
  EXPECT_EQ(
      bodyOf(swaggerPost("{parameters: [{in: body, name: ids, schema: {type: array}}]}"), R"({"body": [1]})"),
      "[1]");
}

TEST(Body, ThatIsOptionalIsWholeOrAbsent) {
  const Operation operation =
      swaggerPost("{parameters: [{in: body, name: b, schema: {required: [a], properties: {a: {}, b: {}}}}]}");
  EXPECT_EQ(bodyOf(operation, "{}"), "");
  EXPECT_THAT(failureOf(operation, R"({"b": 1})"), HasSubstr(R"("a" is required)"));
}

TEST(Body, CanBeAForm) {
  const Operation operation = postOf("application/x-www-form-urlencoded", R"({
    schema: {properties: {a: {}, list: {}, plain: {}, deep: {}}}, encoding: {deep: {style: deepObject}}})");
  EXPECT_EQ(
      percentDecode(bodyOf(operation, R"({"list": [1, 2], "plain": {"k": 1}, "deep": {"k": [{"m": 1}]}})")),
      R"(list=1&list=2&plain={"k":1}&deep[k][0][m]=1)");
  EXPECT_EQ(bodyOf(operation, R"({"a": "x&y=z"})"), "a=x%26y%3Dz");
  EXPECT_EQ(bodyOf(swaggerPost("{parameters: [{in: formData, name: v, type: array}]}"), R"({"v": [1, 2]})"),
            "v=1,2");
}

TEST(Body, CanBeMultipart) {
  const Operation operation = postOf("multipart/form-data", R"({
    schema: {properties: {meta: {}, files: {type: array, items: {type: string, format: binary}}}},
    encoding: {files: {contentType: 'image/png, image/gif'}}})");
  EXPECT_EQ(
      multipartOf(
          operation,
          R"({"meta": {"k": 1}, "files": ["aGk=", {"text": "yo", "filename": "a\"\r\n.txt", "contentType": "text/plain"}]})"),
      "--B\r\nContent-Disposition: form-data; name=\"meta\"\r\nContent-Type: "
      "application/json\r\n\r\n{\"k\":1}\r\n"
      "--B\r\nContent-Disposition: form-data; name=\"files\"; filename=\"files\"\r\nContent-Type: "
      "image/png\r\n\r\nhi\r\n"
      "--B\r\nContent-Disposition: form-data; name=\"files\"; filename=\"a%22%0D%0A.txt\"\r\n"
      "Content-Type: text/plain\r\n\r\nyo\r\n--B--\r\n");
  EXPECT_THAT(failureOf(operation, R"({"files": [{"text": "", "contentType": "a\r\nb"}]})"),
              HasSubstr("line break"));
  EXPECT_THAT(
      multipartOf(swaggerPost("{parameters: [{in: formData, name: f, type: file}]}"), R"({"f": "aGk="})"),
      HasSubstr("filename=\"f\"\r\nContent-Type: application/octet-stream\r\n\r\nhi\r\n"));
}

TEST(Body, CanBeBytesOrText) {
  const Operation binary = postOf("application/octet-stream", "{}");
  EXPECT_EQ(bodyOf(binary, R"({"body": "AP8="})"), std::string("\0\xFF", 2));
  EXPECT_THAT(failureOf(binary, R"({"body": "not base64"})"), HasSubstr("not valid base64"));
  EXPECT_EQ(bodyOf(postOf("application/xml", "{schema: {type: object}}"), R"({"body": "<a/>"})"), "<a/>");
}

}  // namespace
}  // namespace mcpstack::openapi
