func.func @main(%x: i32, %y: i32) -> (i32, i32) {
  %difference = arith.subi %x, %y : i32
  %product = arith.muli %difference, %y : i32
  %doubled = demo.twice %product
  return %doubled, %product : i32, i32
}
