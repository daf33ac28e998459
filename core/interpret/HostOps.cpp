// What a program does beside arithmetic: tables, printing and random numbers.

#include "core/dialects/stablehlo/Stablehlo.h"
#include "core/dialects/tf/OpTable.h"
#include "core/eval/Convert.h"
#include "core/eval/Describe.h"
#include "core/eval/Elementwise.h"
#include "core/eval/tf/Call.h"
#include "core/interpret/Machine.h"

#include <random>

using namespace mlir;

namespace passwalk::interpret {
namespace {

std::string keyAt(const Tensor& keys, int64_t index) {
  return keys.type() == eval::ElementType::String
             ? keys.at<StringRef>(index).str()
             : std::string(keys.bytes(index), bytesOf(keys.type()));
}

Data fillTable(Machine& machine, Operation* op, Operands in) {
  std::map<std::string, Tensor>& table = in[0].as<Resource*>()->table;
  const auto& keys = in[1].as<Tensor>();
  const auto& values = in[2].as<Tensor>();
  eval::requireShape(values.shape(), keys.shape(), "the values");
  eval::requireRoom(keys.size(), sizeof(Tensor));
  machine.countWork(keys.size());
  if (!tf::isOp(op, "tf.LookupTableInsertV2"))
    table.clear();
  for (int64_t index = 0; index < keys.size(); ++index) {
    Tensor value(values.type(), {});
    value.copy(0, values, index);
    table.insert_or_assign(keyAt(keys, index), value);
  }
  return {};
}

Data findInTable(Machine&, Operation*, Operands in) {
  const std::map<std::string, Tensor>& table = in[0].as<Resource*>()->table;
  const auto& keys = in[1].as<Tensor>();
  const auto& absent = in[2].as<Tensor>();
  eval::requireRank(absent, 0, "the default");
  Tensor values(absent.type(), keys.shape());
  for (int64_t index = 0; index < keys.size(); ++index) {
    const auto found = table.find(keyAt(keys, index));
    const Tensor& value = found == table.end() ? absent : found->second;
    requireSameType(value, absent);
    values.copy(index, value, 0);
  }
  return {values};
}

/// Tensors are written as everywhere in passwalk, which is not quite as TensorFlow does.
Data formatText(Machine& machine, Operation* op, Operands in) {
  const eval::Call call(op, {});
  StringRef rest = call.text("template", "%s");
  std::string text;
  for (const Tensor& tensor : machine.tensors(op, in)) {
    const auto [before, after] = rest.split(call.text("placeholder", "%s"));
    text += before.str() + eval::describe(tensor);
    rest = after;
  }
  return {textOf(op->getContext(), text + rest.str())};
}

Data printText(Machine& machine, Operation* op, Operands in) {
  const auto& text = in[0].as<Tensor>();
  eval::require(text.type() == eval::ElementType::String && text.size() == 1,
                "it prints no string");
  const std::string line = (text.at<StringRef>(0) + eval::Call(op, {}).text("end", "\n")).str();
  eval::requireRoom(std::ssize(machine.outcome.printed) + std::ssize(line), 1);
  machine.outcome.printed += line;
  return {};
}

/// The numbers have the right distribution, but are not those of TensorFlow's or XLA's generator.
class Dice {
public:
  Dice(Machine& machine, int64_t seed, int64_t secondSeed) : machine_(machine) {
    const int64_t turn = machine.options.repeatsRandomNumbers ? 0 : ++machine.randomOpsRun;
    std::seed_seq seeds{seed, secondSeed, turn};
    generator_.seed(seeds);
  }

  /// With no more digits than the type has, so that none is rounded up to 1.
  Tensor uniform(eval::ElementType type, eval::Dims shape) {
    const int digits = bytesOf(type) == 2 ? 7 : 23;
    return draw(type, shape, [&] { return std::ldexp(generator_() >> (64 - digits), -digits); });
  }

  Tensor normal(eval::ElementType type, eval::Dims shape, double widest = INFINITY) {
    return draw(type, shape, [&] {
      double number = normal_(generator_);
      while (std::abs(number) > widest)
        number = normal_(generator_);
      return number;
    });
  }

private:
  Tensor draw(eval::ElementType type, eval::Dims shape, function_ref<double()> next) {
    Tensor numbers(eval::ElementType::F64, shape);
    machine_.countWork(numbers.size());
    for (int64_t index = 0; index < numbers.size(); ++index)
      numbers.set(index, next());
    return convert(numbers, type);
  }

  Machine& machine_;
  std::mt19937_64 generator_;
  std::normal_distribution<double> normal_;
};

Data drawForTf(Machine& machine, Operation* op, Operands in) {
  const eval::Tensors operands = machine.tensors(op, in);
  const eval::Call call(op, operands);
  Dice dice(machine, call.integer("seed"), call.integer("seed2"));
  return {tf::isOp(op, "tf.RandomUniform")
              ? dice.uniform(call.resultType(), call.list(0))
              : dice.normal(call.resultType(), call.list(0),
                            tf::isOp(op, "tf.TruncatedNormal") ? 2 : INFINITY)};
}

Data drawForStablehlo(Machine& machine, Operation* op, Operands in) {
  constexpr auto kWide = eval::ElementType::F64;
  const eval::ElementType type = in[0].as<Tensor>().type();
  const Tensor first = convert(in[0].as<Tensor>(), kWide);
  const Tensor second = convert(in[1].as<Tensor>(), kWide);
  const eval::Shape shape = in[2].as<Tensor>().integers();
  Dice dice(machine, 0, 0);
  if (stringifyEnum(cast<stablehlo::RngOp>(op).getRngDistribution()) == "NORMAL")
    return {convert(first + second * dice.normal(kWide, shape), type)};
  const Tensor numbers = first + (second - first) * dice.uniform(kWide, shape);
  return {convert(isInteger(type) ? apply(eval::Unary::Floor, numbers) : numbers, type)};
}

} // namespace

Tensor textOf(MLIRContext* context, StringRef text) {
  Tensor scalar(eval::ElementType::String, {});
  scalar.set(0, StringAttr::get(context, text).getValue());
  return scalar;
}

void addHostOps(Handlers& table) {
  table.add("tf.InitializeTableV2 tf.LookupTableImportV2 tf.LookupTableInsertV2", fillTable);
  table.add("tf.LookupTableFindV2", findInTable);
  table.add("tf.StringFormat", formatText);
  table.add("tf.PrintV2", printText);
  table.add("tf.RandomUniform tf.RandomStandardNormal tf.TruncatedNormal", drawForTf);
  table.add("stablehlo.rng", drawForStablehlo);
  table.add("tf.Placeholder", [](Machine& machine, Operation* op, Operands) -> Data {
    if (!machine.options.supply || op->getNumResults() != 1)
      eval::giveUp("only the arguments of a function can be fed");
    return {machine.options.supply("placeholder", op->getResult(0).getType())};
  });
}

} // namespace passwalk::interpret
