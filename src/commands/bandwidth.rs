//! `clproof bandwidth`: how fast data moves to and from a device, with BufferBandwidth's options.

use crate::commands::figures::{self, Sheet, number};
use crate::commands::print;
use clproof_harness::{Error, Metric, Selection, read_binary_file, read_typed_file};
use clproof_suites::Findings;
use clproof_suites::bandwidth::{Code, Part, Request};
use std::ffi::OsString;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::{Duration, Instant};

/// BufferBandwidth's words that take one dash, and the options that they stand for.
const ONE_DASH: &[(&str, &str)] = &[
    ("-ty", "--testType"),
    ("-if", "--inputflag"),
    ("-of", "--outputflag"),
    ("-cf", "--copyflag"),
    ("-nb", "--numBytes"),
    ("-nl", "--numLoops"),
    ("-nr", "--numRepeats"),
    ("-nk", "--numKernelLoops"),
    ("-nw", "--numWavefronts"),
    ("-nwk", "--numcpuwrk"),
    ("-dma", "--pcie"),
    ("-nob", "--noblock"),
    ("-lp", "--numIterBfr"),
    ("-hbw", "--enablehostbw"),
    ("-p", "--platform"),
    ("--platformId", "--platform"),
];

/// Measure transfers between the host and a device, with BufferBandwidth's options
#[derive(clap::Args)]
#[command(args_override_self = true)]
pub struct Options {
    #[command(flatten)]
    request: Request,
    /// Print the time of every step in every loop
    #[arg(short = 'l', long = "printLog")]
    log: bool,
    /// Print the set-up times too
    #[arg(short, long, alias = "timings")]
    timing: bool,
    /// Save the program's binary
    #[arg(long, value_name = "FILE", conflicts_with = "load")]
    dump: Option<PathBuf>,
    /// Run a saved binary in place of the source
    #[arg(long, value_name = "FILE")]
    load: Option<PathBuf>,
    /// Take further compiler options from a file
    #[arg(long, value_name = "FILE")]
    flags: Option<PathBuf>,
    #[command(flatten)]
    selection: Selection,
    /// Which of the selected devices; -p and --platformId stand for --platform
    #[arg(short = 'd', long = "deviceId", value_name = "N", default_value_t = 0)]
    index: usize,
    /// Print only the verdict, and what went wrong
    #[arg(short, long)]
    quiet: bool,
    /// Say how much data was verified; it always is
    #[arg(short = 'e', long)]
    verify: bool,
    /// Print the version, and do nothing else
    #[arg(short, long)]
    version: bool,
    /// Write a results file too
    #[arg(long, value_name = "FILE")]
    json: Option<PathBuf>,
    /// The time allowed for each group of measurements
    #[arg(long, value_name = "SECONDS", default_value = "3600")]
    timeout: NonZeroU64,
}

/// The program's arguments, with those of this subcommand in the form that clap reads.
pub fn rewritten(arguments: impl Iterator<Item = OsString>) -> Vec<OsString> {
    let mut arguments: Vec<_> = arguments.collect();
    if arguments.get(1).is_some_and(|subcommand| subcommand == "bandwidth") {
        for argument in &mut arguments[2..] {
            let text = argument.to_str().unwrap_or_default();
            let (word, value) = text.split_at(text.find('=').unwrap_or(text.len()));
            if let Some((_, option)) =
                ONE_DASH.iter().find(|&&(short, long)| word == short || word == &long[1..])
            {
                *argument = format!("{option}{value}").into();
            }
        }
    }
    arguments
}

pub fn run(options: &Options) -> Result<ExitCode, Error> {
    if options.version {
        return print(crate::commands::VERSION);
    }
    let (request, clock) = (&options.request, Instant::now());
    let say = |text: &str| if options.quiet { Ok(ExitCode::SUCCESS) } else { print(text) };
    let inputs =
        Vec::from_iter(options.load.iter().chain(&options.flags).chain(&options.dump).map(PathBuf::as_path));
    let mut sheet = Sheet::new(options.json.as_deref(), &inputs)?;
    let whole = |path: &Option<PathBuf>| path.as_ref()?.canonicalize().ok();
    if whole(&options.dump).is_some_and(|dump| Some(dump) == whole(&options.flags)) {
        return Err(Error::Usage("--dump would write over the file of --flags".into()));
    }
    request.check()?;
    let code = code(options)?;
    let targets = options.selection.devices()?;
    let target = targets.get(options.index).ok_or_else(|| {
        let list: String =
            targets.iter().enumerate().map(|(index, target)| format!("\n-d {index}: {target}")).collect();
        Error::Usage(format!("-d {}: no such device. The selected ones are:{list}", options.index))
    })?;
    sheet.start(target);
    say(&format!("device  {target}\n"))?;

    let mut session = target.session(Duration::from_secs(options.timeout.get()))?;
    let (building, binary) =
        code.prepare(&mut session, options.dump.is_some()).map_err(|error| blame_files(options, error))?;
    if let Some(path) = &options.dump {
        std::fs::write(path, binary)
            .map_err(|error| Error::Usage(format!("--dump {}: {error}", path.display())))?;
    }
    if options.timing {
        let starting = clock.elapsed().as_secs_f64() - building;
        say(&format!(
            "set-up  {} s for the driver and a context, {} s for the program\n",
            number(starting),
            number(building)
        ))?;
    }

    let mut verified = 0;
    for part in request.parts() {
        let (id, started) = (request.id(part), Instant::now());
        say(&format!("\n{id}: {}\n", request.describe(part)))?;
        let found = request.run(&mut session, &code, part);
        let refusal = found
            .as_ref()
            .ok()
            .filter(|found| found.metrics.is_empty())
            .and_then(|found| found.skipped.first());
        if let Some(reason) = refusal {
            return Err(Error::Usage(format!("{id} cannot run on {target}: {reason}")));
        }
        verified += found.as_ref().map_or(0, |found| found.verified);
        sheet.add(
            &id,
            found,
            |found| if options.quiet { String::new() } else { describe(options, part, found) },
        )?;
        if options.timing {
            say(&format!(
                "  {} s in all, with its buffers and checks\n",
                number(started.elapsed().as_secs_f64())
            ))?;
        }
    }
    say("\n")?;
    if options.verify {
        say(&format!("verified  {verified} bytes\n"))?;
    }
    print(if sheet.has_failed() { "Failed!\n" } else { "Passed!\n" })?;
    sheet.finish(target)
}

fn code(options: &Options) -> Result<Code, Error> {
    let binary = options.load.as_deref().map(read_binary).transpose()?;
    let compiler_options = options.flags.as_deref().map(read_options).transpose()?;
    Ok(Code::new(compiler_options.unwrap_or_default(), binary))
}

/// The file's lines, as one.
fn read_options(path: &Path) -> Result<String, Error> {
    let refuse = |cause: String| Error::Usage(format!("--flags {}: {cause}", path.display()));
    let text = read_typed_file(path).map_err(refuse)?;
    if let Some(line) = text.lines().position(|line| line.contains('\0')) {
        return Err(refuse(format!("line {} holds a NUL; save the file as UTF-8", line + 1)));
    }
    let lines: Vec<_> = text.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty()).collect();
    Ok(lines.join(" ").replace(['\t', '\u{a0}'], " "))
}

fn read_binary(path: &Path) -> Result<Vec<u8>, Error> {
    read_binary_file(path).map_err(|cause| Error::Usage(format!("--load {}: {cause}", path.display())))
}

/// Some drivers crash on a binary that is not theirs, so any failure to build names the user's files.
fn blame_files(options: &Options, error: Error) -> Error {
    let given = [("--load", &options.load), ("--flags", &options.flags)];
    let files: Vec<_> = given
        .iter()
        .filter_map(|(option, path)| Some(format!("{option} {}", path.as_ref()?.display())))
        .collect();
    if files.is_empty() {
        return error;
    }
    Error::Usage(format!("{}: the driver did not build the program: {error}", files.join(", ")))
}

fn describe(options: &Options, part: Part, found: &Findings) -> String {
    if part == Part::Fastest {
        return ["to the device", "to the host"].map(|direction| fastest(direction, &found.metrics)).concat();
    }
    let mean = |metric: &Metric| metric.samples.iter().sum::<f64>() / metric.samples.len() as f64;
    let mut text = figures::list(&found.metrics, |metric| {
        format!("{:<64}  mean {}", figures::line(metric), number(mean(metric)))
    });
    if options.log && !found.log.is_empty() {
        let cells = found.log.iter().flat_map(|step| {
            step.samples
                .iter()
                .enumerate()
                .map(|(turn, &time)| (turn.to_string(), step.name.clone(), number(time)))
        });
        text += &format!("\n{}", figures::grid("loop, in us", &cells.collect::<Vec<_>>()));
    }
    text
}

/// Placements against calls, and the winners.
fn fastest(direction: &str, metrics: &[Metric]) -> String {
    let ways = |suffix: &'static str| {
        metrics.iter().filter_map(move |metric| {
            let way = metric.name.strip_prefix(direction)?.strip_prefix(", ")?.strip_suffix(suffix)?;
            let (placement, call) = way.split_once(", ").filter(|(_, call)| !call.contains(','))?;
            Some((placement, call, metric.value))
        })
    };
    let cells = ways("").zip(ways(", in place")).map(|((placement, call, whole), (_, _, in_place))| {
        (placement.to_owned(), call.to_owned(), format!("{} ({})", number(whole), number(in_place)))
    });
    let mut text = figures::grid(&format!("{direction}, GB/s"), &cells.collect::<Vec<_>>());
    for (suffix, case) in
        [("", "with the data in an ordinary array"), (", in place", "(without the host's copy)")]
    {
        if let Some((placement, call, _)) = ways(suffix).max_by(|a, b| a.2.total_cmp(&b.2)) {
            text += &format!("  fastest {case}: {placement}, {call}\n");
        }
    }
    text + "\n"
}
