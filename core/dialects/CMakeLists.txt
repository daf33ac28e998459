passwalk_library(dialects MLIR
  SOURCES
    Register.cpp
    chlo/Chlo.cpp chlo/Verify.cpp
    quantfork/Quantfork.cpp
    sdy/Attributes.cpp sdy/Sdy.cpp sdy/ShardingRuleSyntax.cpp sdy/ShardingSyntax.cpp sdy/Verify.cpp
    sdy/VerifyCollectives.cpp
    stablehlo/Attributes.cpp stablehlo/ConvolutionSyntax.cpp stablehlo/Directives.cpp
    stablehlo/OpSyntax.cpp stablehlo/Rules.cpp stablehlo/Stablehlo.cpp
    stablehlo/VerifyArithmetic.cpp stablehlo/VerifyCommunication.cpp stablehlo/VerifyIndexing.cpp
    stablehlo/VerifyLayout.cpp stablehlo/VerifyNetworks.cpp stablehlo/VerifyProgram.cpp
    tf/ControlFlow.cpp tf/Effects.cpp tf/ElementSet.cpp tf/OpTable.cpp tf/ShapeRules.cpp
    tf/TableOp.cpp tf/TableOpInterfaces.cpp tf/Tf.cpp tf/Verify.cpp
    tf_device/Canonicalize.cpp tf_device/Replicate.cpp tf_device/TfDevice.cpp
    tf_executor/Canonicalize.cpp tf_executor/Syntax.cpp tf_executor/TfExecutor.cpp
    tf_saved_model/Semantics.cpp tf_saved_model/TfSavedModel.cpp
    tf_type/Attributes.cpp tf_type/Compatibility.cpp tf_type/TfType.cpp
    tfl/Tfl.cpp tfr/Tfr.cpp
  PUBLIC passwalk_rewrite)
passwalk_embed(dialects tf/Ops.txt)

# TableGen gives the helpers of every dialect's attributes and types the same names.
set_source_files_properties(
  chlo/Chlo.cpp sdy/Attributes.cpp stablehlo/Attributes.cpp stablehlo/Stablehlo.cpp
  tf_executor/TfExecutor.cpp tf_type/Attributes.cpp tf_type/TfType.cpp
  PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)

# Generates <stem><kind>.h.inc and .cpp.inc from <stem>.td.
function(generate_dialect_part stem kind generator)
  passwalk_tablegen(dialects ${stem}.td ${stem}${kind}.h.inc -gen-${generator}-decls ${ARGN})
  passwalk_tablegen(dialects ${stem}.td ${stem}${kind}.cpp.inc -gen-${generator}-defs ${ARGN})
endfunction()

foreach(stem quantfork/Quantfork tf/Tf tf_device/TfDevice tf_executor/TfExecutor
             tf_saved_model/TfSavedModel tfl/Tfl tfr/Tfr)
  generate_dialect_part(${stem} Dialect dialect)
  generate_dialect_part(${stem} Ops op)
endforeach()
generate_dialect_part(tf_executor/TfExecutor Types typedef -typedefs-dialect=tf_executor)
generate_dialect_part(tfr/Tfr Types typedef -typedefs-dialect=tfr)
generate_dialect_part(tf_type/TfType Dialect dialect -dialect=tf_type)
generate_dialect_part(tf_type/TfType Types typedef -typedefs-dialect=tf_type)
generate_dialect_part(tf_type/TfType Attributes attrdef -attrdefs-dialect=tf_type)

foreach(stem chlo/Chlo sdy/Sdy stablehlo/Attributes)
  generate_dialect_part(${stem} Dialect dialect)
  generate_dialect_part(${stem} Enums enum)
  generate_dialect_part(${stem} Attributes attrdef)
endforeach()
foreach(stem chlo/Chlo sdy/Sdy stablehlo/Stablehlo)
  generate_dialect_part(${stem} Ops op)
endforeach()
generate_dialect_part(stablehlo/Attributes Types typedef)
