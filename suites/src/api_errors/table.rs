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
    with: Arguments,
    /// None leaves out an error that would be derived.
    gives: Vec<Code>,
    since: Option<Version>,
    before: Option<Version>,
    needs: Vec<Need>,
    lacks: Vec<Need>,
    hazardous: bool,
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
    /// The codes that apply; none for the valid call.
    pub gives: Vec<i32>,
    pub needs: Vec<Need>,
    pub hazardous: bool,
}

impl Case {
    pub fn has_foreign_object(&self) -> bool {
        self.arguments.values().any(Argument::is_foreign)
    }
}

pub fn cases() -> Vec<Case> {
    let read = || {
        let mut yaml: serde_yaml::Value = serde_yaml::from_str(include_str!("calls.yaml"))?;
        yaml.apply_merge()?;
        serde_yaml::from_value(yaml)
    };
    let table: BTreeMap<String, EntryPointRows> = read().expect("a unit test reads calls.yaml");
    table.into_iter().flat_map(|(call, entry)| entry.cases(&call)).collect()
}

impl EntryPointRows {
    fn cases(mut self, call: &str) -> Vec<Case> {
        let mut errors = self.derived_errors(call);
        errors.append(&mut self.errors);
        errors.retain(|_, error| !error.gives.is_empty());
        let valid = self.unmade.is_none().then(|| ("valid".to_owned(), Error::default()));
        valid.into_iter().chain(errors).map(|(name, error)| self.case(call, name, error)).collect()
    }

    fn case(&self, call: &str, name: String, error: Error) -> Case {
        let mut change: Vec<_> =
            error.with.iter().map(|(name, argument)| format!("{name} {argument}")).collect();
        if change.is_empty() {
            change.push(name.replace('_', " "));
        }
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
            arguments,
            gives: error.gives.iter().map(|code| code.0).collect(),
            needs,
            hazardous: error.hazardous,
        }
    }

    /// Each object may be NULL, or of another context than the first; a wait list or a query may be malformed.
    fn derived_errors(&self, call: &str) -> BTreeMap<String, Error> {
        let parameters = parameters_of(call).unwrap_or_else(|| panic!("no entry point {call}"));
        let mut errors = BTreeMap::new();
        let mut add = |name: String, with: &[(&str, Argument)], code| {
            let with = with.iter().map(|(name, argument)| (name.to_string(), argument.clone())).collect();
            errors.insert(name, Error { with, gives: vec![Code(code)], ..Error::default() });
        };
        let mut has_context = false;
        for &parameter in parameters {
            let Some(&Argument::Fixture(fixture)) = self.valid.get(parameter) else { continue };
            let Some(code) = fixture.code_if_invalid() else { continue };
            add(format!("null_{parameter}"), &[(parameter, Argument::Null(()))], code);
            if fixture.has_context() && std::mem::replace(&mut has_context, true) {
                let foreign = Argument::Foreign { foreign: fixture };
                add(format!("foreign_{parameter}"), &[(parameter, foreign)], CL_INVALID_CONTEXT);
            }
        }
        if parameters.contains(&"event_wait_list") {
            let (event, foreign) =
                (Argument::Fixture(Fixture::Event), Argument::Foreign { foreign: Fixture::Event });
            let malformed = CL_INVALID_EVENT_WAIT_LIST;
            for (name, count, list, code) in [
                ("null_wait_list", 1, Argument::Null(()), malformed),
                ("uncounted_wait_list", 0, Argument::List(vec![event.clone()]), malformed),
                ("null_event", 2, Argument::List(vec![event.clone(), Argument::Null(())]), malformed),
                ("foreign_event", 2, Argument::List(vec![event, foreign]), CL_INVALID_CONTEXT),
            ] {
                let with = [("num_events_in_wait_list", Argument::Number(count)), ("event_wait_list", list)];
                add(name.to_owned(), &with, code);
            }
        }
        if parameters.contains(&"param_value_size_ret") {
            add(
                "unknown_param_name".to_owned(),
                &[("param_name", Argument::Number(0x0fff))],
                CL_INVALID_VALUE,
            );
            add(
                "short_param_value".to_owned(),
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
