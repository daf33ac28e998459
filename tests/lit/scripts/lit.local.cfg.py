"""These tests use loops and command substitution, which lit's own shell lacks."""

import lit.formats

globals()["config"].test_format = lit.formats.ShTest(execute_external=True)
