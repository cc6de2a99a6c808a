//! Reading `calls.yaml`, and adding the errors that follow from a call's parameters.

use super::argument::Argument;
use super::fixtures::Fixture;
use clproof_harness::Need;
use clproof_harness::cl::{Version, code_name, parameters_of};
use opencl_sys::*;
use serde::Deserialize;
use std::collections::BTreeMap;

type Arguments = BTreeMap<String, Argument>;

#[derive(Deserialize)]
#[serde(deny_unknown_fields)]
struct EntryPointRows {
    since: Option<Version>,
    #[serde(default)]
    needs: Vec<Need>,
    valid: Arguments,
    /// Why the valid call is not made here.
    unmade: Option<String>,
    #[serde(default)]
    errors: BTreeMap<String, Error>,
}

#[derive(Deserialize, Default)]
#[serde(default, deny_unknown_fields)]
struct Error {
    /// The condition in words. None is needed where arguments only become NULL or 0.
    when: Option<String>,
    with: Arguments,
    /// None leaves out an error that would be derived.
    gives: Vec<Code>,
    since: Option<Version>,
    before: Option<Version>,
    needs: Vec<Need>,
    lacks: Vec<Need>,
    hazardous: bool,
    wrong_kind: bool,
}

impl Error {
    fn condition(&self) -> String {
        let each = || self.with.iter().map(|(name, argument)| format!("{name} is {argument}"));
        self.when.clone().unwrap_or_else(|| Vec::from_iter(each()).join(" and "))
    }
}

#[derive(Deserialize)]
#[serde(try_from = "String")]
struct Code(i32);

impl TryFrom<String> for Code {
    type Error = String;

    fn try_from(name: String) -> Result<Self, String> {
        let code = (CL_MAX_SIZE_RESTRICTION_EXCEEDED..0).find(|&code| code_name(code) == name);
        code.map(Self).ok_or(format!("no error code {name}"))
    }
}

/// One call, and what must come of it.
pub struct Case {
    pub call: String,
    pub name: String,
    pub arguments: Arguments,
    /// How it differs from the valid call.
    pub change: String,
    /// What makes it invalid, in words.
    pub condition: String,
    /// The codes that apply; none for the valid call.
    pub gives: Vec<i32>,
    pub needs: Vec<Need>,
    pub hazardous: bool,
    /// Whether it has a handle of another kind than its parameter's, so that nothing is prescribed.
    pub wrong_kind: bool,
}

impl Case {
    pub fn has_foreign_object(&self) -> bool {
        self.arguments.values().any(Argument::is_foreign)
    }
}

fn table() -> BTreeMap<String, EntryPointRows> {
    let read = || {
        let mut yaml: serde_yaml::Value = serde_yaml::from_str(include_str!("calls.yaml"))?;
        yaml.apply_merge()?;
        serde_yaml::from_value(yaml)
    };
    read().expect("a unit test reads calls.yaml")
}

pub fn cases() -> Vec<Case> {
    table().into_iter().flat_map(|(call, entry)| entry.cases(&call)).collect()
}

impl EntryPointRows {
    fn cases(mut self, call: &str) -> Vec<Case> {
        let mut errors = self.derived_errors(call);
        errors.append(&mut self.errors);
        errors.retain(|_, error| error.wrong_kind || !error.gives.is_empty());
        let valid = self.unmade.is_none().then(|| ("valid".to_owned(), Error::default()));
        valid.into_iter().chain(errors).map(|(name, error)| self.case(call, name, error)).collect()
    }

    fn case(&self, call: &str, name: String, error: Error) -> Case {
        let mut change: Vec<_> =
            error.with.iter().map(|(name, argument)| format!("{name} {argument}")).collect();
        if change.is_empty() {
            change.push(name.replace('_', " "));
        }
        let condition = error.condition();
        let implied = self.valid.values().filter_map(|argument| match argument {
            Argument::Fixture(fixture) => fixture.feature(),
            _ => None,
        });
        let stated = self.needs.iter().chain(&error.needs).copied().chain(implied);
        let arguments: Arguments = self.valid.clone().into_iter().chain(error.with).collect();
        let Version(major, minor) = self.since.max(error.since).unwrap_or(Version(1, 0));
        let mut needs = vec![Need::Version(major, minor)];
        needs.extend(error.before.map(|Version(major, minor)| Need::Version(major, minor).absent()));
        needs.extend(stated.filter(|need| !error.lacks.contains(need)));
        needs.extend(error.lacks.iter().map(|need| need.absent()));
        needs.extend(arguments.values().flat_map(Argument::needs));
        Case {
            call: call.to_owned(),
            name,
            change: change.join(", "),
            condition,
            arguments,
            gives: error.gives.iter().map(|code| code.0).collect(),
            needs,
            hazardous: error.hazardous,
            wrong_kind: error.wrong_kind,
        }
    }

    /// Each object may be NULL, or of another context than the first; a wait list or a query may be malformed.
    fn derived_errors(&self, call: &str) -> BTreeMap<String, Error> {
        let parameters = parameters_of(call).unwrap_or_else(|| panic!("no entry point {call}"));
        let mut errors = BTreeMap::new();
        let mut add = |name: String, when: &str, with: &[(&str, Argument)], code| {
            let with = with.iter().map(|(name, argument)| (name.to_string(), argument.clone())).collect();
            errors.insert(
                name,
                Error { when: Some(when.to_owned()), with, gives: vec![Code(code)], ..Error::default() },
            );
        };
        let mut has_context = false;
        for &parameter in parameters {
            let Some(&Argument::Fixture(fixture)) = self.valid.get(parameter) else { continue };
            let Some(code) = fixture.code_if_invalid() else { continue };
            add(
                format!("null_{parameter}"),
                &format!("{parameter} is NULL"),
                &[(parameter, Argument::Null(()))],
                code,
            );
            if fixture.has_context() && std::mem::replace(&mut has_context, true) {
                let foreign = Argument::Foreign { foreign: fixture };
                let when = format!("{parameter} belongs to another context");
                add(format!("foreign_{parameter}"), &when, &[(parameter, foreign)], CL_INVALID_CONTEXT);
            }
        }
        if parameters.contains(&"event_wait_list") {
            let (event, foreign) =
                (Argument::Fixture(Fixture::Event), Argument::Foreign { foreign: Fixture::Event });
            let malformed = CL_INVALID_EVENT_WAIT_LIST;
            for (name, when, count, list, code) in [
                (
                    "null_wait_list",
                    "events are counted and the wait list is NULL",
                    1,
                    Argument::Null(()),
                    malformed,
                ),
                (
                    "uncounted_wait_list",
                    "a wait list is given and its count is 0",
                    0,
                    Argument::List(vec![event.clone()]),
                    malformed,
                ),
                (
                    "null_event",
                    "an event of the wait list is NULL",
                    2,
                    Argument::List(vec![event.clone(), Argument::Null(())]),
                    malformed,
                ),
                (
                    "foreign_event",
                    "an event of the wait list belongs to another context",
                    2,
                    Argument::List(vec![event, foreign]),
                    CL_INVALID_CONTEXT,
                ),
            ] {
                let with = [("num_events_in_wait_list", Argument::Number(count)), ("event_wait_list", list)];
                add(name.to_owned(), when, &with, code);
            }
        }
        if parameters.contains(&"param_value_size_ret") {
            add(
                "unknown_param_name".to_owned(),
                "param_name is unknown",
                &[("param_name", Argument::Number(0x0fff))],
                CL_INVALID_VALUE,
            );
            add(
                "short_param_value".to_owned(),
                "param_value has too little room for the answer",
                &[("param_value_size", Argument::Number(1))],
                CL_INVALID_VALUE,
            );
        }
        errors
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_argument_has_a_parameter() {
        for case in cases() {
            let parameters = parameters_of(&case.call).unwrap();
            for name in case.arguments.keys() {
                assert!(parameters.contains(&name.as_str()), "{} has no {name}", case.call);
            }
        }
    }

    #[test]
    fn every_error_has_its_condition_in_words() {
        for (call, entry) in table() {
            for (name, error) in entry.errors.iter().filter(|(_, error)| !error.gives.is_empty()) {
                let is_nothing =
                    |argument: &Argument| matches!(argument, Argument::Null(()) | Argument::Number(0));
                let is_plain = !error.with.is_empty() && error.with.values().all(is_nothing);
                assert!(is_plain || error.when.is_some(), "{call}::{name} needs a `when`");
            }
        }
    }

    #[test]
    fn errors_follow_from_parameters() {
        let cases = cases();
        let of_copy = cases.iter().filter(|case| case.call == "clEnqueueCopyBuffer");
        let gives: BTreeMap<_, _> = of_copy.map(|case| (case.name.as_str(), &case.gives[..])).collect();
        assert_eq!(gives["null_command_queue"], [CL_INVALID_COMMAND_QUEUE]);
        assert_eq!(gives["null_src_buffer"], [CL_INVALID_MEM_OBJECT]);
        assert_eq!(gives["foreign_dst_buffer"], [CL_INVALID_CONTEXT]);
        assert_eq!(gives["uncounted_wait_list"], [CL_INVALID_EVENT_WAIT_LIST]);
        assert!(gives["valid"].is_empty() && !gives.contains_key("foreign_command_queue"));
    }
}
