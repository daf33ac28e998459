"""Prints a module of the kind and size that its two arguments name."""

import sys

TENSOR = "tensor<8xf32>"
kind, size = sys.argv[1], int(sys.argv[2])
if kind == "wide":
    first = f'%x0: {TENSOR} {{sdy.sharding = #sdy.sharding<@mesh, [{{"a"}}]>}}'
    others = "".join(f", %x{n}: {TENSOR}" for n in range(1, size))
    print(f'sdy.mesh @mesh = <["a"=2]>\nfunc.func @main({first}{others}) -> {TENSOR} {{')
    for n in range(1, size):
        print(f"%s{n} = stablehlo.add %{'s' if n > 1 else 'x'}{n - 1}, %x{n} : {TENSOR}")
    print(f"return %s{size - 1} : {TENSOR}\n}}")
else:
    for n in range(size):
        calls = (
            2 * f"call @f{n + 1}() : () -> ()\n" if n + 1 < size else '"test.leaf"() : () -> ()\n'
        )
        print(f"func.func {'private ' if n else ''}@f{n}() {{\n{calls}return\n}}")
