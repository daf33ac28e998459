func.func @main(%x: i32) -> i32 {
  %eight = arith.constant 8 : i32
  %ten = arith.constant 10 : i32
  %bits = arith.muli %x, %eight : i32
  %tenfold = arith.muli %bits, %ten : i32
  return %tenfold : i32
}
