// A pass that turns products with a power of two into shifts, and explains what it does.

#include <mlir/Dialect/Arith/IR/Arith.h>
#include <mlir/IR/Matchers.h>
#include <passwalk/Plugin.h>

namespace shifts {

using namespace mlir;
using passwalk::Reason;

struct MulToShift : PassWrapper<MulToShift, OperationPass<>> {
  StringRef getArgument() const override { return "mul-to-shift"; }
  StringRef getDescription() const override { return "Turn products with 2^n into shifts"; }

  void runOnOperation() override {
    passwalk::StepRewriter rewriter(&getContext());
    getOperation()->walk([&](arith::MulIOp product) { rewrite(product, rewriter); });
  }

  static void rewrite(arith::MulIOp product, passwalk::StepRewriter& rewriter) {
    APInt factor;
    if (!product.getType().isInteger() || !matchPattern(product.getRhs(), m_ConstantInt(&factor)))
      return;
    if (!factor.isPowerOf2()) {
      passwalk::note(product,
                     [&](Reason& why) { why << product.getRhs() << " is no power of two."; });
      return;
    }
    // All changes happen inside a step, and the IR is valid again when it ends.
    rewriter.step("mul-to-shift", product, [&](Reason& why) {
      why << product.getRhs() << " is 2 to the power of " << factor.logBase2() << ", so "
          << product.getOperation() << " can be a shift.";
      rewriter.setInsertionPoint(product);
      const Value places = arith::ConstantIntOp::create(rewriter, product.getLoc(),
                                                        product.getType(), factor.logBase2());
      rewriter.replaceOpWithNewOp<arith::ShLIOp>(product, product.getLhs(), places);
    });
  }
};

} // namespace shifts

extern "C" mlir::PassPluginLibraryInfo mlirGetPassPluginInfo() {
  return {MLIR_PLUGIN_API_VERSION, "shifts", "1",
          [] { mlir::PassRegistration<shifts::MulToShift>(); }};
}
