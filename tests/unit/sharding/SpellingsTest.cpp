#include "core/sharding/CommonMesh.h"
#include "core/sharding/Decoded.h"
#include "core/sharding/Parse.h"
#include "core/sharding/Recorded.h"
#include "core/sharding/Tiles.h"
#include "core/support/Words.h"

#include <doctest/doctest.h>

#include <ostream>

namespace passwalk::sharding {
namespace {

using namespace std::string_literals;

/// The sharding as it is printed, or the error.
std::string reread(std::string_view text, std::optional<size_t> rank = std::nullopt) {
  const auto mesh = std::make_shared<const Mesh>(parseMesh(R"(<["x"=2, "y"=8]>)").value());
  const absl::StatusOr<Sharding> sharding = parseSharding(text, mesh, rank);
  return sharding.ok() ? sharding->str() : messageOf(sharding.status());
}

std::string textOf(const absl::StatusOr<HloSharding>& sharding) {
  return sharding.ok() ? sharding->str() : messageOf(sharding.status());
}

TEST_CASE("sdy's text is read with or without its wrapping") {
  const std::string plain = R"([{"x", ?}p1, {"y":(2)2}], replicated={"y":(1)2})";
  CHECK(reread(plain) == plain);
  CHECK(reread(cat("#sdy.sharding<@mesh, ", plain, '>')) == plain);
  CHECK(reread(R"(<mesh<["z"=3]>, [{"z"}]>)") == R"([{"z"}])");
  CHECK(reread("[{x},{ ? }]") == R"([{"x"}, {?}])");
  CHECK(reread(R"([{"y":(1)2, "y":(2)4}])") == R"([{"y"}])");
}

TEST_CASE("a mistake in sdy's text is named") {
  CHECK(reread(R"([{"z"}])") == R"(the axis "z" is not in the mesh ["x"=2, "y"=8])");
  CHECK(reread(R"([{"x"}, {"x"}])") == R"(the axis "x" is used twice)");
  CHECK(reread(R"([{"y":(1)4}], replicated={"y":(2)2})") == R"(the axis "y":(2)2 is used twice)");
  CHECK(reread(R"([{"y":(3)2}])") == R"(the axis "y" of size 8 has no piece (3)2)");
  CHECK(reread("[{}]", 2) == "the sharding has 1 dimension but the tensor has 2");
  CHECK(reread("[{}") == "expected ',' or ']' at the end");
  CHECK(reread("[] x") == "expected nothing more at 'x'");
  CHECK(messageOf(parseMesh(R"(["x"=0])").status()) == "a mesh axis cannot have size 0");
  CHECK(messageOf(parseMesh("[x=2], device_ids=[1, 1]").status()) ==
        "the mesh names a device twice");
}

TEST_CASE("an HloSharding is printed as it is read") {
  for (const char* text :
       {"{replicated}", "{manual}", "{unknown}", "{maximal device=3}", "{devices=[2,1]1,0}",
        "{devices=[4,1,2]<=[2,4]T(1,0) last_tile_dim_replicate}",
        "{devices=[2,2,2]<=[8] last_tile_dims={manual, replicated}}",
        "{{replicated}, {devices=[8]<=[8]}}"})
    CHECK(textOf(parseHlo(text)) == text);
  CHECK(textOf(parseHlo(R"({replicated shard_as 1 metadata={op_name="a}"}})")) == "{replicated}");
  CHECK(textOf(parseHlo("{mesh['a'=2,'b'=4], [{'b'}, {'a'}]}")) == "{devices=[4,2]<=[2,4]T(1,0)}");
}

TEST_CASE("a mistake in an HloSharding is named") {
  CHECK(textOf(parseHlo("{devices=[2,2]0,1}")) ==
        "the sharding has room for 4 devices but lists 2");
  CHECK(textOf(parseHlo("{devices=[2]1,1}")) == "the sharding lists device 1 twice");
  CHECK(textOf(parseHlo("{devices=[4]<=[2,2]T(0,0)}")).starts_with("the transposition"));
  CHECK(textOf(parseHlo("{devices=[4]<=[99999999999,99999999999]}")) ==
        "more devices than the limit of 131,072");
  CHECK(textOf(parseHlo(std::string(100'000, '{'))).starts_with("tuples nest deeper"));
}

TEST_CASE("a serialized sharding is decoded") {
  CHECK(textOf(readHlo("")) == "{replicated}");
  CHECK(textOf(readHlo("\x08\x01\x1A\x01\x01\x22\x01\x00"s)) == "{maximal device=0}");
  CHECK(textOf(readHlo("\x08\x02\x2A\x00\x2A\x02\x08\x04"s)) == "{{replicated}, {manual}}");
  CHECK(textOf(readHlo("\x01\x02\x03")) == "these 3 bytes are not a serialized OpSharding");
}

TEST_CASE("only the strings that hold shardings are decoded in a line") {
  CHECK(decodedLine(R"("tf.XlaSharding"(%0) <{sharding = ""}> {device = ""})") ==
        R"("tf.XlaSharding"(%0) <{sharding = ‹{replicated}›}> {device = ""})");
  CHECK(decodedLine(R"({input_sharding_configuration = ["", "\08\04"], names = ["", ""]})") ==
        R"({input_sharding_configuration = [‹{replicated}›, ‹{manual}›], names = ["", ""]})");
  CHECK(decodedLine(R"({mlir_module = "{mhlo.sharding = \22\\08\\04\22}"})") ==
        R"({mlir_module = "{mhlo.sharding = \22{manual}\22}"})");
  for (const char* kept : {R"("acme.op"() {sharding = ""})", R"({mhlo.sharding = "{manual}"})",
                           R"({mhlo.sharding = "\08\0)"})
    CHECK(decodedLine(kept) == kept);
}

TEST_CASE("a recorded sharding and type give the memory of a device") {
  const Sharding sharding =
      parseSharding(R"(<mesh<["a\22b"=4]>, [{"a\22b"}, {}]>)", nullptr).value();
  REQUIRE(recorded(record(sharding)) != nullptr);
  CHECK(*recorded(record(sharding)) == sharding);
  const auto bytesFor = [&](std::string_view spelled) {
    const TensorType type = tensorTypeOf(Text(spelled)).value_or(TensorType());
    return bytesPerDevice(sharding, type.shape, type.elementBytes);
  };
  CHECK(bytesFor("tensor<9x5xbf16>") == 3 * 5 * 2);
  CHECK(bytesFor("tensor<8x1xcomplex<f64>>") == 2 * 16);
  CHECK(bytesFor("tensor<*x!tf_type.resource<tensor<4x7xi1>>>") == 7);
  CHECK(bytesFor("tensor<9000000000000x9000000000000xf32>") == INT64_MAX);
  CHECK_FALSE(tensorTypeOf(Text("tensor<*xf32>")));
}

} // namespace
} // namespace passwalk::sharding
