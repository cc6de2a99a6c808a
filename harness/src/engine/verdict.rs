//! Judging a test that is all data by its oracles: stated values, a reference, its unoptimised build and other devices.

use super::difference::{Rigour, Wrong, against_others, against_stated};
use super::kept::Outputs;
use super::model::{Case, KernelTest, Step};
use super::runner::{Run, Runner, UNOPTIMISED, activity, sources_on, template_of};
use super::signature::mistake;
use super::values::{Part, Values};
use super::{Peer, Reproducer, Source, in_parts};
use crate::{Check, Failure, Kind, Stop, TestContext, skip};
use opencl_sys::{CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS};

/// Whose values a result was held against.
#[derive(Clone, Copy)]
enum Against<'a> {
    Test,
    Reference,
    Unoptimised,
    Device(&'a str),
}

/// A case that has run.
struct Judge<'a> {
    runner: &'a Runner<'a>,
    case: &'a Case,
    run: Run<'a>,
}

/// Takes the steps, and fails on a write past the end of an object.
pub(super) fn guarded<'a>(runner: &Runner<'a>, case: &Case, steps: &[Step]) -> Check<Run<'a>> {
    let run = runner.run(case, steps)?;
    let Some(index) = run.overrun else { return Ok(run) };
    let failure = run.execution.overrun(index, &run.outputs.names[index]).input(&case.objects[index].place);
    if runner.test.piglit.is_none() {
        return Err(failure.into());
    }
    warn_past_piglit(runner.cx, &failure);
    Ok(run)
}

/// piglit's files were never held to this, so the file is as likely to be wrong as the driver.
fn warn_past_piglit(cx: &TestContext<'_>, failure: &Failure) {
    cx.warn(format_args!("{failure}, which cl-program-tester lets pass"));
}

impl<'a> Judge<'a> {
    fn new(runner: &'a Runner<'a>, case: &'a Case) -> Check<Self> {
        Ok(Self { runner, case, run: guarded(runner, case, &case.steps)? })
    }

    fn failure(&self, wrong: &Wrong<'_>, against: Against<'_>) -> Failure {
        let stated = || Values::Choices(vec![wrong.expected.clone()]);
        let (source, values) = match against {
            Against::Test if wrong.part.target().is_some() => (String::new(), wrong.part.values.clone()),
            Against::Test => (String::new(), stated()),
            Against::Reference => (" as the reference gives".to_owned(), stated()),
            Against::Unoptimised => (format!(" as with {UNOPTIMISED}"), Values::Same),
            Against::Device(device) => (format!(" as on {device}"), stated()),
        };
        self.runner.cx.reproducible(wrong.failure(&self.run.outputs, &source), || {
            let (execution, contents) = (&self.run.execution, &self.case.objects[wrong.index].contents);
            let focus = Some((wrong.index, Some(wrong.alone(values))));
            let Reproducer(mut test) = execution.reproducer(execution.steps(), execution.steps(), focus);
            let checked =
                test.cases[0].objects.iter_mut().filter(|object| !object.contents.expect.is_empty());
            checked.for_each(|object| object.contents.tolerance = contents.tolerance_of(wrong.part));
            Reproducer(test)
        })
    }

    fn report(&self, wrong: &[Wrong<'_>], against: Against<'_>) {
        self.runner.cx.expect_none(wrong.iter().map(|wrong| self.failure(wrong, against)));
    }

    fn hold_to_stated(&self) -> Check {
        let Self { runner, case, run } = self;
        let mut wrong = against_stated(case, &run.outputs, Some(&run.execution), Rigour::Full)?;
        if runner.test.piglit.is_some() && !wrong.is_empty() {
            let all = std::mem::replace(
                &mut wrong,
                against_stated(case, &run.outputs, Some(&run.execution), Rigour::Piglit)?,
            );
            if wrong.is_empty() {
                warn_past_piglit(runner.cx, &all[0].failure(&run.outputs, ""));
            }
        }
        if !case.must_differ {
            self.report(&wrong, Against::Test);
            return Ok(());
        }
        case.expectations().try_for_each(|(index, _)| {
            runner.cx.ensure(wrong.iter().any(|wrong| wrong.index == index), || {
                Failure::new(Kind::WrongData, "other values than those stated (expect_test_fail)", "the same")
                    .input(&case.objects[index].place)
            })
        })
    }

    /// Holds the compared parts against those of other steps, or of another build.
    fn hold_to(&self, runner: &Runner<'_>, steps: &[Step], against: Against<'_>) -> Check {
        let theirs = guarded(runner, self.case, steps)?.outputs;
        self.report(
            &against_others(self.case, &self.run.outputs, Some(&self.run.execution), &theirs),
            against,
        );
        Ok(())
    }

    /// A device fails unless most of the devices, itself among them, agree with it.
    fn hold_to_peers(&self, peers: &[Peer]) -> Check {
        let mut dissent = Vec::new();
        for Peer { device, folder } in peers {
            let theirs = Outputs::read(folder)
                .map_err(|error| Failure::new(Kind::Harness, format!("the outputs of {device}"), error))?;
            let wrong = against_others(self.case, &self.run.outputs, Some(&self.run.execution), &theirs);
            dissent.extend((!wrong.is_empty()).then_some((device, wrong)));
        }
        let is_outvoted = 2 * dissent.len() > peers.len();
        for (device, wrong) in &dissent {
            if is_outvoted {
                self.report(wrong, Against::Device(device));
            } else {
                let failure = wrong[0].failure(&self.run.outputs, " there");
                self.runner.cx.warn(format_args!("{device} disagrees with most devices: {failure}"));
            }
        }
        Ok(())
    }

    fn judge(&self, peers: &[Peer]) -> Check {
        let Self { runner, case, run } = self;
        self.hold_to_stated()?;
        if !case.compares() {
            return Ok(());
        } else if !case.reference.is_empty() {
            self.hold_to(runner, &case.reference, Against::Reference)?;
        } else {
            self.hold_to_peers(peers)?;
            if runner.is_optimised() {
                self.hold_to(
                    &Runner::new(runner.cx, runner.test, UNOPTIMISED)?,
                    &case.steps,
                    Against::Unoptimised,
                )?;
            }
        }
        let states_values = |(_, part): (_, &Part)| ![Values::Same, Values::any()].contains(&part.values);
        let has_changed = |index| case.unlaunched(index).is_ok_and(|bytes| bytes != run.outputs.bytes[index]);
        let mut compared =
            case.expectations().filter(|(_, part)| part.values == Values::Same).map(|(index, _)| index);
        if runner.cx.has_failed() {
            Ok(())
        } else if !case.reference.is_empty() && !compared.any(has_changed) {
            let expected = "results to compare, in an object that the test and the reference share";
            Err(mistake(&case.place, expected, "kernels that change none of those"))
        } else if case.expectations().any(states_values) {
            Ok(())
        } else if !(0..case.objects.len()).any(has_changed) {
            Err(mistake(&case.place, "results to compare", "a kernel that changes no buffer"))
        } else if !runner.is_optimised() && peers.is_empty() && case.reference.is_empty() {
            skip("there is nothing to compare with: no other device, and no optimised build")
        } else {
            Ok(())
        }
    }
}

pub(super) fn judge(cx: &TestContext<'_>, test: &KernelTest, peers: &[Peer]) -> Check {
    if let Some(text) = &test.build_error {
        return refuses_to_build(cx, test, &sources_on(cx.capabilities(), test, "")?[0], text);
    }
    match judge_cases(cx, test, peers) {
        Err(Stop::Fail(failure)) if test.allowed_errors.contains(&failure.code) => {
            let expected = "a refusal after which the device still takes commands";
            cx.ensure(cx.takes_commands(), || Failure {
                expected: expected.into(),
                ..Failure::clone(&failure)
            })?;
            cx.warn(format_args!(
                "no result was checked, since the driver gave an allowed error: {}",
                failure.actual
            ));
            Ok(())
        }
        verdict => verdict,
    }
}

fn judge_cases(cx: &TestContext<'_>, test: &KernelTest, peers: &[Peer]) -> Check {
    let runner = Runner::new(cx, test, "")?;
    let judge = |case| Judge::new(&runner, case)?.judge(peers);
    match &test.cases[..] {
        // The build is all that there is to check.
        [] => cx.expect_none([]),
        [case] if case.name.is_empty() => return judge(case),
        cases => cases.iter().for_each(|case| {
            in_parts(
                cx,
                &[case],
                |_, _| true,
                |_| {
                    cx.case(&case.name, || judge(case));
                    Ok(())
                },
            );
        }),
    }
    Ok(())
}

fn refuses_to_build(cx: &TestContext<'_>, test: &KernelTest, source: &Source, text: &str) -> Check {
    let reproducer = || Reproducer(KernelTest { sources: vec![source.clone()], ..template_of(test) });
    cx.doing(activity("building", source));
    let error = cx.suspecting(reproducer, || cx.invalid_call(|| source.compile(cx))).err();
    let as_expected = error.as_ref().is_some_and(|error| {
        [CL_BUILD_PROGRAM_FAILURE, CL_INVALID_BUILD_OPTIONS].contains(&error.code)
            && error.detail.contains(text)
    });
    cx.ensure(as_expected, || {
        let log = if text.is_empty() { String::new() } else { format!(" with {text:?} in its log") };
        let actual = error.map_or("CL_SUCCESS".into(), |error| error.to_string());
        cx.reproducible(
            Failure::new(Kind::WrongError, format!("a build that fails{log}"), actual),
            reproducer,
        )
    })
}
