func.func private @clip(%value: f32, %limit: f32) -> f32 {
  %clipped = arith.minimumf %value, %limit : f32
  return %clipped : f32
}

func.func @total(%samples: memref<?xf32>, %limit: f32) -> f32 {
  %first = arith.constant 0 : index
  %stride = arith.constant 1 : index
  %nothing = arith.constant 0.0 : f32
  %size = memref.dim %samples, %first : memref<?xf32>
  %count = arith.addi %size, %first : index
  %total = scf.for %i = %first to %count step %stride iter_args(%sum = %nothing) -> f32 {
    %sample = memref.load %samples[%i] : memref<?xf32>
    %kept = func.call @clip(%sample, %limit) : (f32, f32) -> f32
    %again = func.call @clip(%kept, %limit) : (f32, f32) -> f32
    %next = arith.addf %sum, %again : f32
    scf.yield %next : f32
  }
  return %total : f32
}
