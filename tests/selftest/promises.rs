//! Programs and files that worked with a release still work. `ci/freeze` keeps each release in `tests/released`.

#[rustfmt::skip]
#[path = "../released/3639ea4/api.rs"]
mod api_of_3639ea4;
