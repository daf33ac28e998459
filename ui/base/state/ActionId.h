#pragma once

#include <cstdint>

namespace passwalk::ui {

/// Names a row of the table in ui/shell/ActionTable.cpp. Each paragraph is one menu.
// clang-format off
enum class ActionId : uint8_t {
  OpenFile, OpenFolder, Paste, ShowWelcome, Reload, ReloadAnyway, WatchFile, Save, SaveAs,
  ExportStep, ExportPage, Quit,

  FoldConstants, WrapIslands, CloneReplicas, Propagate, StartPipeline, FindPass, ListApplicable,

  CheckResults, Reduce, ExportTest, NewRule, ApplyAllRules, FoldOp, WrapOp, EraseOp, ReplaceUses,
  SetAttribute, Undo,

  NextStep, PreviousStep, PassEnd, PassStart, Continue, FirstStep, LastStep, PlayOrPause, Faster,
  Slower, Compare, CompareWithInput, ToggleBookmark, WriteNote, NextBookmark, PreviousBookmark,
  SetBreakpoint, FilterWalk, NextProblem, ShowSummary, NextAlike, PreviousAlike, GroupSteps,
  SkipHousekeeping,

  NextHunk, PreviousHunk, NextAlikeHunk, PreviousAlikeHunk,
  NextChange, PreviousChange, FindOps, NextMatch, PreviousMatch, GoToProducer, GoToUser, GoLeft,
  GoRight, GoToCallee, GoToCaller, GoBack, GoForward,

  Overlay, NextColouring, Minimap, HighlightUpstream, HighlightDownstream, Isolate, Pin, ZoomToFit,
  ZoomToChanges, ZoomIn, ZoomOut, PanLeft, PanRight, PanUp, PanDown, ViewChanges, ViewWhole,
  ViewAll,

  EditText, ApplyEdit, DiscardEdit, CopyText, FoldText, ScrollUp, ScrollDown,

  ToggleLower, EnlargeLower, ResetPanels, LightTheme, Motion, LargerText, SmallerText, StandardText,

  OpenPalette, ListKeys, ListCommands, ListLessons, NextLessonPage, PreviousLessonPage,

  /// The rows that are generated from the panel table share this id. It must stay the last.
  ShowPanel,
};
// clang-format on

} // namespace passwalk::ui
