func.func @square(%x: i32) -> i32 {
  %zero = arith.constant 0 : i32
  %same = arith.addi %x, %zero : i32
  %a = arith.muli %same, %x : i32
  %b = arith.muli %same, %x : i32
  %sum = arith.xori %a, %b : i32
  return %sum : i32
}
func.func @main(%x: i32, %y: i32) -> i32 {
  %a = arith.subi %x, %y : i32
  %b = arith.subi %x, %y : i32
  %c = arith.divsi %a, %b : i32
  %d = call @square(%c) : (i32) -> i32
  return %d : i32
}
func.func private @unused(%x: f32) -> f32 {
  %root = math.sqrt %x : f32
  return %root : f32
}
