passwalk_library(sharded MLIR
  SOURCES CustomCallRules.cpp IndexingRules.cpp OpRules.cpp ReshapeRule.cpp RuleBuilder.cpp SdyCodec.cpp
  PUBLIC passwalk_dialects passwalk_sharding)
