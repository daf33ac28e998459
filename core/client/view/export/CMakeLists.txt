passwalk_library(export
  PUBLIC passwalk_scene
  PRIVATE PkgConfig::cairo PkgConfig::fontconfig llvm_library)
passwalk_embed(export WebPage.css WebPage.js)
