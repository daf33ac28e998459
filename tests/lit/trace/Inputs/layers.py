"""Prints a model of eight named layers, each with one op that folds, and a head that has none."""

print("func.func @main(%x: i32) -> i32 {")
value = "%x"
for scope in [*(f"layer_{index}" for index in range(8)), "head"]:
    for index in range(20):
        folds = index == 10 and scope != "head"
        op = f"andi {value}, {value}" if folds else f"muli {value}, %x"
        value = f"%{scope}_{index}"
        print(f'  {value} = arith.{op} : i32 loc("model/{scope}/op{index}")')
print(f"  return {value} : i32\n}}")
