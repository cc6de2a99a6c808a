//! The worker's side: answering the parent's requests.

use super::{FLAG, Reply, Request, aside, crash_handler, send, small_objects};
use crate::cl::journal::{self, Entry};
use crate::cl::{Context, Platform, filtering_queries, logging_calls, take_release_errors, telling_uses};
use crate::cl::{start_trace, trace_heading};
use crate::device::{PlatformFacts, list_platforms};
use crate::engine::Action;
use crate::host::system::{Channel, Group, channel_to_parent};
use crate::suite::{Checkpoint, Note, Settings};
use crate::{Capabilities, Failure, Kind, Stop, Suite, Test, TestContext};
use std::cell::Cell;
use std::io::{BufRead, BufReader};
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::rc::Rc;
use std::sync::mpsc;

/// If this process was started as a worker, serves its parent and never returns.
/// Every program that runs tests or selects devices calls it first.
pub fn serve_if_worker(suites: fn() -> Vec<Suite>) {
    if std::env::args_os().nth(1).is_some_and(|argument| argument == FLAG) {
        if let Err(error) = serve(suites) {
            eprintln!("the worker cannot serve: {error}");
            std::process::exit(2);
        }
        std::process::exit(0);
    }
}

fn serve(suites: fn() -> Vec<Suite>) -> std::io::Result<()> {
    // A worker under a wrapper is given its channel's path, and shares the terminal's process group.
    let path = std::env::args_os().nth(2);
    let channel = channel_to_parent(path.as_deref())?;
    aside::open(channel.try_clone()?);
    crash_handler::install();
    let (forward, requests) = mpsc::channel();
    let lines = BufReader::new(channel.try_clone()?).lines();
    let read = move || {
        for line in lines.map_while(Result::ok) {
            let _ = forward.send(line);
        }
        // The parent is gone, even if by SIGKILL. This thread sees that while the other hangs in a driver.
        if path.is_none() {
            crate::host::leftovers::remove_inherited_scratch();
            Group::kill_own();
        }
    };
    std::thread::Builder::new()
        .spawn(read)
        .map_err(|error| std::io::Error::other(format!("failed to spawn thread: {error}")))?;
    let suites = std::cell::LazyCell::new(suites);
    let mut context: Option<(Context, Capabilities)> = None;
    let mut kept = Vec::new();
    for line in requests {
        let reply = match (serde_json::from_str(&line)?, &context) {
            (Request::List { avoided }, _) => list(avoided, channel.try_clone()?).map(Reply::Listed),
            (Request::Open { place, name, capabilities, trace }, _) => {
                if trace {
                    start_trace(aside::send_trace);
                    trace_heading(&format!("a new worker opens {name}"));
                }
                open(place, &name).map(|opened| Reply::Opened {
                    responds: context.insert((opened, *capabilities)).0.takes_commands(),
                })
            }
            (Request::KeepSmallObjects, Some((context, device))) => {
                let objects = small_objects::create(context, device).map_err(|error| error.to_string());
                objects.map(|objects| kept.push(objects)).map(|()| Reply::Done)
            }
            (Request::TakeCommands, Some((context, _))) => {
                context.takes_commands().then_some(Reply::Done).ok_or("it refuses commands".to_owned())
            }
            (Request::Test { id, settings, task: Some(task), resume }, Some(context)) => {
                let contained = matches!(task.action, Action::Hint);
                let mut test = Test::new(id, "", move |cx| task.run(cx));
                test.contained = contained;
                Ok(run(&test, context, settings, resume, &channel))
            }
            (Request::Test { id, settings, task: None, resume }, Some(context)) => {
                let test = suites.iter().flat_map(|suite| &suite.tests).find(|test| test.id == id);
                test.map(|test| run(test, context, settings, resume, &channel)).ok_or(format!("no test {id}"))
            }
            (Request::Job { name, input }, Some((context, _))) => {
                let job = suites.iter().flat_map(|suite| &suite.jobs).find(|(own, _)| *own == name);
                job.ok_or(format!("no job {name}"))
                    .and_then(|(_, job)| job(context, input))
                    .map(Reply::Output)
            }
            (_, None) => Err("no device is open".to_owned()),
        };
        send(&channel, &reply.unwrap_or_else(Reply::Error))?;
    }
    Ok(())
}

/// Tells the parent of each query for a capability, so that it knows which one a crash came from.
fn list(avoided: Vec<u32>, channel: Channel) -> Result<Vec<PlatformFacts>, String> {
    let announce = Rc::new(move |query| drop(send(&channel, &Reply::Note(Note::Query(query)))));
    let allows = Rc::new({
        let announce = Rc::clone(&announce);
        move |query| {
            announce(Some(query));
            !avoided.contains(&query)
        }
    });
    list_platforms(|device| {
        let capabilities = filtering_queries(allows.clone(), || Capabilities::read(device));
        announce(None);
        capabilities
    })
}

fn open([platform, place]: [usize; 2], name: &str) -> Result<Context, String> {
    let platform = Platform::chosen().map_err(|error| error.to_string())?.get(platform).copied();
    let devices = platform.ok_or("its platform is no longer listed")?.devices(opencl_sys::CL_DEVICE_TYPE_ALL);
    let device = devices.map_err(|error| error.to_string())?.get(place).copied();
    let device = device
        .filter(|device| device.name().unwrap_or_default().trim() == name)
        .ok_or("it is no longer listed")?;
    journal::note(|| Entry::Opened {
        platform: platform.map_or(0, |own| own.address()),
        device: device.address(),
    });
    Context::new(device).map_err(|error| error.to_string())
}

fn run(
    test: &Test,
    (context, capabilities): &(Context, Capabilities),
    settings: Settings,
    resume: Option<Checkpoint>,
    channel: &Channel,
) -> Reply {
    let gravest = Cell::new(None::<Kind>);
    let tell = |note: Note| {
        if let Note::Failure(failure @ Failure { kind, .. }) = &note {
            journal::note(|| Entry::Failed {
                input: failure.input.clone(),
                expected: failure.expected.clone(),
            });
            let kind = *kind;
            gravest.set(Some(gravest.get().map_or(kind, |gravest| gravest.min(kind))));
        }
        if let Note::Case(case) = &note {
            journal::note(|| Entry::Doing { input: case.clone() });
            trace_heading(case);
            crash_handler::follow_driver();
        }
        // If the parent is gone, the reading thread ends this process.
        let _ = send(channel, &Reply::Note(note));
    };
    take_release_errors();
    trace_heading(&test.id);
    crash_handler::follow_driver();
    let cx = TestContext::new(context, capabilities, settings, &test.id, &tell).of_test(test, resume);
    let body = || test.check_needs(capabilities).and_then(|()| (test.body)(&cx));
    let own = channel.try_clone();
    let uses =
        move |word: &str| own.iter().for_each(|own| drop(send(own, &Reply::Note(Note::Uses(word.into())))));
    let outcome = telling_uses(uses, || logging_calls(&test.id, || catch_unwind(AssertUnwindSafe(body))));
    let panicked = outcome.is_err();
    let mut skip = None;
    match outcome {
        Ok(Ok(())) => {}
        Ok(Err(Stop::Skip(reason))) => skip = Some(reason),
        Ok(Err(Stop::Fail(failure))) => cx.report(*failure),
        Err(panic) => cx.report(Failure::of_panic(&*panic)),
    }
    // After a failure that has ruined the context, this would only say the same again.
    if let Err(error) = context.finish()
        && !cx.has_failed()
    {
        cx.report(Failure::from(error).input("after the test"));
    }
    take_release_errors().into_iter().for_each(|error| cx.report_release(error));
    let reusable = match gravest.get() {
        None => true,
        // Bytes that went astray may have landed in the driver's own memory.
        Some(Kind::WrongData) if !test.contained => false,
        Some(_) => !panicked && !test.hazardous && context.takes_commands(),
    };
    journal::note(|| Entry::Ended);
    Reply::Tested { checks: cx.checks(), skip, reusable }
}
