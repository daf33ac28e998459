passwalk_library(lessons SOURCES Lesson.cpp Library.cpp
  PUBLIC passwalk_support
  PRIVATE PkgConfig::cmark)
