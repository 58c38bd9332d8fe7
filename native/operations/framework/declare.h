#pragma once

#include "native/operations/framework/arguments.h"
#include "native/operations/framework/operation.h"

// Turns an operation's struct into an Operation. All of this is compiled once for each operation, so whatever
// does not depend on the struct belongs in the registry.
namespace mcpstack::operations {

template <class Output>
Result<Json> toJsonResult(const Result<Output>& result) {
  if (!result) return std::unexpected(result.error());
  return toJson(*result);
}

template <class Op>
class WriteOf final : public Write {
 public:
  explicit WriteOf(JsonView arguments) { readJson(arguments, op_); }

  Result<Plan> plan(const Context& context) override { return op_.plan(context); }

  Result<> fetch([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::fetch; }) return op_.fetch(context);
    return {};
  }

  Result<Json> commit(const Context& context, Transaction& transaction) override {
    return toJsonResult(op_.commit(context, transaction));
  }

  Result<> finish([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::finish; }) return op_.finish(context);
    return {};
  }

  std::string contentDigest() override {
    if constexpr (requires { &Op::contentDigest; }) return op_.contentDigest();
    return "";
  }

  std::optional<Reversal> reversal([[maybe_unused]] const Context& context) override {
    if constexpr (requires { &Op::reversal; }) {
      if (Result<Reversal> call = op_.reversal(context)) return *std::move(call);
    }
    return std::nullopt;
  }

 private:
  Op op_{};
};

template <class Op>
std::unique_ptr<Write> bindWrite(JsonView arguments) {
  // std::make_unique would instantiate one more unique_ptr type for every write, which slows the build.
  return std::unique_ptr<Write>(new WriteOf<Op>(arguments));
}

template <class Op>
Result<Json> runRead(JsonView arguments, const Context& context) {
  return toJsonResult(fromJson<Op>(arguments).run(context));
}

// Returns the function that gives the schema of what `run` or `commit` returns.
template <class Op, class Output, class... Parameters>
consteval auto outputSchemaOf(Result<Output> (Op::* /*method*/)(Parameters...) const) {
  return &schemaOf<Output>;
}

template <class Op>
void declare(Operation& operation) {
  static_assert(Op::argumentList == Op::fieldList, "An operation lists its fields with ARGUMENT_LIST.");
  operation.spec = Op::spec;
  operation.inputSchema = Op::inputSchema();
  if constexpr (requires { &Op::commit; }) {
    operation.outputSchema = outputSchemaOf(&Op::commit);
    operation.bind = &bindWrite<Op>;
  } else {
    operation.outputSchema = outputSchemaOf(&Op::run);
    operation.run = &runRead<Op>;
  }
}

template <class... Ops>
void declareAll(std::vector<Operation>& operations) {
  for (void (*declareOne)(Operation&) : {&declare<Ops>...}) {
    declareOne(operations.emplace_back());
  }
}

// Returns the Reversal that makes this call of an operation.
template <class Op>
Reversal reversalBy(const Op& call) {
  return {std::string(Op::spec.name), toJson(call)};
}

}  // namespace mcpstack::operations
