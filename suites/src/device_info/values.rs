//! Each answer has its type and a legal value, and the answers agree with each other.

use super::facts::Fact;
use super::judge::{self, Findings};
use super::reading;
use super::table::{Agreement, Row, Section, TABLE};
use clproof_harness::cl::Query;
use clproof_harness::{Check, Failure, Kind, Need, Test, TestContext, skip};
use opencl_sys::{CL_DEVICE_TYPE_ALL, CL_PLATFORM_EXTENSIONS};

pub fn tests() -> impl Iterator<Item = Test> {
    let sections = TABLE.sections.iter().map(|section| {
        Test::new(format!("values::{}", section.name), &section.clause, move |cx| legal_values(cx, section))
    });
    let agreements = TABLE.agreements.iter().map(|group| {
        Test::new(format!("agreement::{}", group.name), &group.clause, move |cx| answers_agree(cx, group))
    });
    let clause = "OpenCL API, CL_PLATFORM_EXTENSIONS: each extension that all of a platform's devices support is reported";
    let common = Test::new("agreement::platform_extensions", clause, platform_reports_common_extensions);
    sections.chain(agreements).chain([common.needs(Need::Version(3, 0))])
}

fn legal_values(cx: &TestContext<'_>, section: &Section) -> Check {
    let facts = reading::facts(cx.device());
    let present: Vec<&Row> = section.rows.iter().filter(|row| facts.holds(Some(&row.when))).collect();
    if present.is_empty() {
        return skip("the device's version and extensions include none of these queries");
    }
    for row in present {
        cx.case(&row.name, || match facts.get(&row.name) {
            Fact::Known(decoded) => {
                if let (Some(name), Some(number)) = (&row.metric, decoded.value.number()) {
                    cx.metric(name, "", number as f64, None);
                }
                deliver(cx, judge::answer(&facts, row, &decoded))
            }
            Fact::Broken(failure)
                if failure.kind == Kind::Refused && facts.holds(row.provisional.as_ref()) =>
            {
                let failure = failure.input("from a provisional version of its extension");
                deliver(cx, Findings { applied: 1, failures: Vec::new(), warnings: vec![failure] })
            }
            Fact::Broken(failure) => cx.ensure(false, || failure),
            Fact::Absent | Fact::Undecided => unreachable!("the query's condition holds"),
        });
    }
    Ok(())
}

fn answers_agree(cx: &TestContext<'_>, group: &Agreement) -> Check {
    let facts = reading::facts(cx.device());
    if !facts.holds(Some(&group.when)) {
        return skip(format!("needs {}", group.when.text));
    }
    deliver(cx, judge::rules(&facts, &group.must, &group.should))
}

fn deliver(cx: &TestContext<'_>, Findings { applied, mut failures, warnings }: Findings) -> Check {
    if applied == 0 {
        return skip("none of these rules applies to the device");
    }
    warnings.into_iter().for_each(|warning| cx.warn(warning));
    let last = failures.pop();
    failures.into_iter().for_each(|failure| cx.report(failure));
    cx.ensure(last.is_none(), || last.expect("there is a failure"))
}

/// Before OpenCL 3.0 the platform's list only had to be a subset of every device's.
fn platform_reports_common_extensions(cx: &TestContext<'_>) -> Check {
    let platform = cx.device().platform();
    let reported = platform.string(CL_PLATFORM_EXTENSIONS)?;
    let mut missing = cx.device().extensions()?;
    missing.retain(|name| !reported.split(' ').any(|reported| reported == name));
    for device in platform.devices(CL_DEVICE_TYPE_ALL)? {
        let extensions = device.extensions()?;
        missing.retain(|name| extensions.contains(name));
    }
    cx.ensure(missing.is_empty(), || {
        let actual = format!("a list without {}", missing.join(" "));
        Failure::new(Kind::WrongFact, "every extension that all devices have", actual)
            .input("CL_PLATFORM_EXTENSIONS")
    })
}
