passwalk_library(sharded MLIR
  SOURCES CustomCallRules.cpp IndexingRules.cpp OpRules.cpp RecordedIds.cpp ReshapeRule.cpp
          RuleBuilder.cpp SdyCodec.cpp
    ShardingReader.cpp
  PUBLIC passwalk_dialects passwalk_sharding)
