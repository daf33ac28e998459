passwalk_library(fold MLIR
  SOURCES AlgebraRules.cpp Compute.cpp ConcatRules.cpp ConstantFold.cpp ControlFlowRules.cpp
          Extension.cpp Fold.cpp IdentityFolders.cpp Operands.cpp Rule.cpp ShapeFolders.cpp
          SizePolicy.cpp StablehloFolds.cpp StablehloPatterns.cpp StructureRules.cpp UpgradeRules.cpp
  PUBLIC passwalk_dialects
  PRIVATE passwalk_eval_stablehlo passwalk_eval_tf)
passwalk_tablegen(fold Passes.td Passes.h.inc -gen-pass-decls -name Fold)
