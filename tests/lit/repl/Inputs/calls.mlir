func.func @main(%x: i32) -> i32 {
  %first = call @square(%x) : (i32) -> i32
  %second = call @square(%first) : (i32) -> i32
  return %second : i32
}

func.func private @square(%y: i32) -> i32 {
  %product = arith.muli %y, %y : i32
  return %product : i32
}
