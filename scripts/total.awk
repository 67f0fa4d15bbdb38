# Totals the "passed failed skipped" lines of stages, and fails if any did or if `unfinished` is set.
{ passed += $1; failed += $2; skipped += $3 }
END {
  if (unfinished && !failed) failed = 1
  printf "%d passed, %d failed%s\n", passed, failed, skipped ? ", " skipped " skipped" : ""
  exit failed > 0
}
