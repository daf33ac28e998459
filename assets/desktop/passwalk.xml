<?xml version="1.0" encoding="UTF-8"?>
<mime-info xmlns="http://www.freedesktop.org/standards/shared-mime-info">
  <mime-type type="text/x-mlir">
    <comment>MLIR text</comment>
    <sub-class-of type="text/plain"/>
    <glob pattern="*.mlir"/>
  </mime-type>
  <mime-type type="application/x-passwalk">
    <comment>Saved walk</comment>
    <sub-class-of type="application/zstd"/>
    <icon name="passwalk"/>
    <glob pattern="*.passwalk"/>
  </mime-type>
</mime-info>
