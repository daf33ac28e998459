#include "core/compiler/stepping/describer/Describer.h"

#include "core/common/sharding/Decoded.h"
#include "core/common/support/Strings.h"
#include "core/compiler/stepping/describer/Conversions.h"
#include "core/compiler/stepping/rewriter/ShortText.h"

#include <llvm/Support/ScopedPrinter.h>
#include <llvm/Support/xxhash.h>

namespace passwalk {
namespace {

constexpr size_t kLongestText = 2000;

/// TensorFlow fuses the op's type, as the name "MatMul:", with its real name.
bool isOpTypeName(Text name) { return name.view().ends_with(':'); }

/// Returns a hash that is the same in every process, unlike the attribute's address.
uint64_t digestOf(mlir::Attribute attribute) {
  if (const auto numbers = mlir::dyn_cast<mlir::DenseIntOrFPElementsAttr>(attribute))
    return llvm::xxh3_64bits(
        llvm::StringRef(numbers.getRawData().data(), numbers.getRawData().size()));
  return llvm::xxh3_64bits(llvm::to_string(attribute));
}

} // namespace

Text Describer::text(mlir::OperationName name) { return characters(name.getIdentifier()); }

ValueType Describer::text(mlir::Type type) {
  ValueType& known = types_[type];
  if (known.empty())
    known = toValueType(type, Text(ellipsized(printable(llvm::to_string(type)), kLongestText)));
  return known;
}

Describer::Printed Describer::print(mlir::Attribute attribute) {
  if (const auto known = attributes_.find(attribute); known != attributes_.end())
    return known->second;
  Printed printed;
  if (const auto list = mlir::dyn_cast<mlir::ArrayAttr>(attribute);
      list && llvm::all_of(list, llvm::IsaPred<mlir::DictionaryAttr>)) {
    printed = printSignature(list);
  } else {
    const std::string text = shortText(attribute, kLongestText);
    const std::string shown = mlir::isa<mlir::DictionaryAttr>(attribute)
                                  ? sharding::decodedAttribute("", "", text)
                                  : text;
    printed = {Text(printable(shown)),
               shown != text || text.find("...") != std::string::npos ? digestOf(attribute) : 0};
  }
  return attributes_[attribute] = printed;
}

/// A step may change one of thousands of arguments, so each of them is printed by itself.
Describer::Printed Describer::printSignature(mlir::ArrayAttr dictionaries) {
  std::string text = "[";
  std::vector<uint64_t> digests;
  bool hidesSomething = false;
  for (const mlir::Attribute each : dictionaries) {
    const Printed part = print(each);
    if (text.size() <= kLongestText)
      text += cat(digests.empty() ? "" : ", ", part.text);
    digests.push_back(part.digest != 0 ? part.digest : llvm::xxh3_64bits(part.text.view()));
    hidesSomething |= part.digest != 0;
  }
  text += ']';
  if (text.size() > kLongestText) {
    text.replace(kLongestText, std::string::npos, "...");
    hidesSomething = true;
  }
  const llvm::StringRef bytes(reinterpret_cast<const char*>(digests.data()),
                              digests.size() * sizeof(uint64_t));
  return {Text(text), hidesSomething ? llvm::xxh3_64bits(bytes) : 0};
}

Describer::Printed Describer::printDecoded(mlir::OperationName op, Text name,
                                           mlir::Attribute attribute) {
  Printed& known = decoded_[{op, name.view().data(), attribute}];
  if (known.text.empty()) {
    const std::string text = shortText(attribute, SIZE_MAX);
    std::string shown = sharding::decodedAttribute(op.getStringRef(), name.view(), text);
    if (shown.size() > kLongestText)
      shown.replace(kLongestText, std::string::npos, "...");
    known = {Text(printable(shown)), shown == text ? 0 : digestOf(attribute)};
  }
  return known;
}

Attribute Describer::describe(mlir::OperationName op, Text name, mlir::Attribute attribute) {
  const bool mayHoldBytes = mlir::isa<mlir::StringAttr, mlir::ArrayAttr>(attribute) &&
                            sharding::mayHoldBytes(name.view());
  const auto [text, digest] = mayHoldBytes ? printDecoded(op, name, attribute) : print(attribute);
  const AttributeKind kind = attributeKindOf(name);
  if (kind == AttributeKind::None)
    return {name, text, digest};
  std::shared_ptr<const AttributeValue>& value = values_[{kind, attribute}];
  if (!value)
    value = std::make_shared<const AttributeValue>(toAttributeValue(kind, attribute, text));
  return {name, text, digest, value};
}

Text Describer::characters(mlir::StringAttr string) {
  Text& known = strings_[string];
  if (known.empty())
    known = Text(printable(string.getValue()));
  return known;
}

std::vector<Attribute> Describer::attributes(mlir::OperationName op, mlir::Attribute properties,
                                             mlir::DictionaryAttr discardable) {
  std::vector<Attribute> described;
  const auto inherent = mlir::dyn_cast_if_present<mlir::DictionaryAttr>(properties);
  described.reserve((inherent ? inherent.size() : 0) + (discardable ? discardable.size() : 0));
  if (properties && !inherent)
    described.push_back(describe(op, Text("properties"), properties));
  for (const mlir::DictionaryAttr dictionary : {inherent, discardable})
    if (dictionary)
      for (const mlir::NamedAttribute entry : dictionary)
        described.push_back(describe(op, characters(entry.getName()), entry.getValue()));
  return described;
}

Describer::Origin Describer::origin(mlir::Location location) {
  // Each op of a file without locations has one of its own, which would only fill the cache.
  if (const auto range = mlir::dyn_cast<mlir::FileLineColRange>(location))
    return {{characters(range.getFilename()), range.getStartLine(), range.getStartColumn()}, {}};
  if (const auto known = origins_.find(location); known != origins_.end())
    return known->second;
  return origins_[location] = originOfCompound(location);
}

CallStacks Describer::stacks(mlir::Location location, Text opName) {
  if (mlir::isa<mlir::FileLineColRange>(location))
    return {};
  return stacks_.read(location.getAsOpaquePointer(), opName, [&](const void* pointer) {
    const mlir::Location each = mlir::Location::getFromOpaquePointer(pointer);
    LocationLevel<const void*> level;
    if (mlir::isa<mlir::FileLineColRange>(each)) {
      level.position = origin(each).position;
    } else if (const auto named = mlir::dyn_cast<mlir::NameLoc>(each)) {
      level.name = characters(named.getName());
      level.parts = {named.getChildLoc().getAsOpaquePointer()};
    } else if (const auto call = mlir::dyn_cast<mlir::CallSiteLoc>(each)) {
      level.isCallSite = true;
      level.parts = {call.getCallee().getAsOpaquePointer(), call.getCaller().getAsOpaquePointer()};
    } else if (const auto fused = mlir::dyn_cast<mlir::FusedLoc>(each)) {
      for (const mlir::Location part : fused.getLocations())
        level.parts.push_back(part.getAsOpaquePointer());
    }
    return level;
  });
}

Describer::Origin Describer::originOfCompound(mlir::Location location) {
  // Aliases let a location nest deeper than any bracket, so this walk keeps its own stack.
  constexpr size_t kMostPartsOfTrace = 500;
  Origin found;
  bool isTensorFlows = false;
  SourcePosition last;
  SourcePosition lastOwn;
  llvm::SmallVector<mlir::Location> waiting{location};
  llvm::SmallDenseSet<mlir::Location> seen;
  while (!waiting.empty() && (!found.position || found.name.empty() ||
                              (isTensorFlows && seen.size() < kMostPartsOfTrace))) {
    const mlir::Location next = waiting.pop_back_val();
    if (!seen.insert(next).second)
      continue;
    if (mlir::isa<mlir::FileLineColRange>(next)) {
      last = origin(next).position;
      if (!found.position)
        found.position = last;
      if (!llvm::StringRef(last.file.view()).contains("-packages/"))
        lastOwn = last;
    } else if (const auto named = mlir::dyn_cast<mlir::NameLoc>(next)) {
      if (const Text name = characters(named.getName()); isOpTypeName(name))
        isTensorFlows = true;
      else if (found.name.empty())
        found.name = name;
      waiting.push_back(named.getChildLoc());
    } else if (const auto call = mlir::dyn_cast<mlir::CallSiteLoc>(next)) {
      waiting.append({call.getCaller(), call.getCallee()});
    } else if (const auto fused = mlir::dyn_cast<mlir::FusedLoc>(next)) {
      llvm::append_range(waiting, llvm::reverse(fused.getLocations()));
    }
  }
  // TensorFlow writes Python's stack with the outermost frame first, down to where it makes the op.
  if (lastOwn && last.file.view().ends_with("tensorflow/python/framework/ops.py"))
    found.position = lastOwn;
  return found;
}

} // namespace passwalk
