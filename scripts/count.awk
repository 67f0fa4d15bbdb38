# Prints "passed failed skipped" for the output of `cargo test` or of `busted --output=gtest`.
/^test result: /                        { passed += $4; failed += $6; skipped += $8 }
/^\[  PASSED  \] [0-9]+ tests?\./       { passed += $4 }
/^ *[0-9]+ SKIPPED TESTS?$/             { skipped += $1 }
/^ *[0-9]+ (FAILED TESTS?|ERRORS?)$/    { failed += $1 }
END                                     { print passed + 0, failed + 0, skipped + 0 }
