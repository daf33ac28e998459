"""Makes the sharded inputs: training steps of a tensor-parallel residual network, in StableHLO."""

BATCH = "tensor<16x64xf32>"
HIDDEN = "tensor<16x256xf32>"
UP = "tensor<64x256xf32>"
DOWN = "tensor<256x64xf32>"
SCALAR = "tensor<f32>"
OPS_PER_LAYER = 25


def annotated(name: str, tensor: str, dimensions: str) -> str:
    return f"{name}: {tensor} {{sdy.sharding = #sdy.sharding<@mesh, [{dimensions}]>}}"


class Body:
    def __init__(self) -> None:
        self.lines: list[str] = []
        self.types = {"%x": BATCH}

    def add(self, text: str, result: str) -> str:
        value = f"%{len(self.lines)}"
        self.types[value] = result
        self.lines.append(f"{value} = {text}")
        return value

    def pointwise(self, name: str, *operands: str) -> str:
        result = self.types[operands[0]]
        return self.add(f"stablehlo.{name} {', '.join(operands)} : {result}", result)

    def dot(self, lhs: str, rhs: str, contracted: str, result: str) -> str:
        signature = f"({self.types[lhs]}, {self.types[rhs]}) -> {result}"
        text = f"stablehlo.dot_general {lhs}, {rhs}, contracting_dims = {contracted} : {signature}"
        return self.add(text, result)

    def scaled(self, value: str) -> str:
        result = self.types[value]
        rate = self.add(f"stablehlo.constant dense<0.125> : {SCALAR}", SCALAR)
        text = f"stablehlo.broadcast_in_dim {rate}, dims = [] : ({SCALAR}) -> {result}"
        return self.pointwise("multiply", value, self.add(text, result))


def training_step(ops: int) -> str:
    """Only the arguments are annotated, so the new weights get their shardings by propagation."""
    body = Body()
    arguments = [annotated("%x", BATCH, '{"data"}, {}')]
    state, kept = "%x", []
    for layer in range(ops // OPS_PER_LAYER):
        up, down = f"%up{layer}", f"%down{layer}"
        body.types |= {up: UP, down: DOWN}
        arguments += [annotated(up, UP, '{}, {"model"}'), annotated(down, DOWN, '{"model"}, {}')]
        hidden = body.pointwise("tanh", body.dot(state, up, "[1] x [0]", HIDDEN))
        kept.append((state, hidden, up, down))
        change = body.scaled(body.dot(hidden, down, "[1] x [0]", BATCH))
        state = body.pointwise("add", state, change)
    gradient, results = state, []
    for before, hidden, up, down in reversed(kept):
        outer = body.scaled(gradient)
        inner = body.pointwise("multiply", body.dot(outer, down, "[1] x [1]", HIDDEN), hidden)
        for weight, lhs, rhs in ((up, before, inner), (down, hidden, outer)):
            change = body.scaled(body.dot(lhs, rhs, "[0] x [0]", body.types[weight]))
            results.append(body.pointwise("subtract", weight, change))
        gradient = body.pointwise("add", gradient, body.dot(inner, up, "[1] x [1]", BATCH))
    results.append(gradient)
    types = ", ".join(body.types[result] for result in results)
    header = f"func.func @main({', '.join(arguments)}) -> ({types}) {{"
    mesh = 'sdy.mesh @mesh = <["data"=2, "model"=4]>'
    return "\n".join([mesh, header, *body.lines, f"return {', '.join(results)} : {types}", "}", ""])
