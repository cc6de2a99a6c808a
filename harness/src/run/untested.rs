//! The extensions that a device claims, and that no test of a run exercises.

use crate::Test;
use crate::device::{Capabilities, Need};

/// `tests` are those of the run, whether the device can run them or not.
pub(super) fn untested<'a>(
    claimed: &[String],
    capabilities: &Capabilities,
    tests: impl IntoIterator<Item = &'a Test>,
) -> Vec<String> {
    let mut left = claimed.to_vec();
    for test in tests.into_iter().filter(|test| test.unmet_need(capabilities).is_none()) {
        let needed = test.plain_needs().filter_map(|need| match need {
            Need::Extension(name) | Need::Functions(name) => Some(name),
            _ => None,
        });
        needed.chain(test.extensions.iter().copied()).for_each(|name| left.retain(|own| own != name));
    }
    left.sort_unstable();
    left.dedup();
    left
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Suite;
    use crate::cl::Version;
    use crate::device::test_device;

    #[test]
    fn only_a_test_that_the_device_can_run_counts() {
        let claimed = ["cl_d", "cl_c", "cl_b", "cl_a", "cl_d"];
        let device = test_device(Version(1, 2), Version(1, 2), &claimed);
        let test = |name| Test::new(name, "rule", |_| Ok(()));
        let tests = [
            test("g::needs").needs(Need::Extension("cl_a")),
            test("g::skips").needs(Need::Extension("cl_b")).needs(Need::Version(2, 0)),
            test("h::uses"),
        ];
        let suite = Suite::new("s", tests).exercises("s::h::", &["cl_c"]).exercises("s::g::skips", &["cl_d"]);
        assert_eq!(untested(&claimed.map(String::from), &device, &suite.tests), ["cl_b", "cl_d"]);
    }
}
