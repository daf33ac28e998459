// A module is a graph region, so an op may use its own result. Folding this one never ends.
%zero = arith.constant 0 : i32
%self = arith.addi %self, %zero : i32
"test.use"(%self) : (i32) -> ()
