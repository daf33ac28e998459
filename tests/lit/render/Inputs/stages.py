"""Prints a function of ten name scopes, each a chain of twelve ops of its own kind."""

last = "%x"
print("func.func @main(%x: f32) -> f32 {")
for kind in ("sin", "cos", "tan", "exp", "log", "sqrt", "rsqrt", "ceil", "floor", "absf"):
    for number in range(12):
        print(f'  %{kind}{number} = math.{kind} {last} : f32 loc("stage_{kind}/op{number}")')
        last = f"%{kind}{number}"
print(f"  return {last} : f32\n}}")
