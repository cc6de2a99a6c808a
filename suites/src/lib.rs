//! The test suites of clproof.
