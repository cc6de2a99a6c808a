//! `clproof init`: a nightly pipeline, with its config and expectations, in the user's own repository.

use clproof_harness::{Error, printable};
use std::fs::{self, File};
use std::io::{self, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// A file's path in the user's folder, and its text.
type Template = (&'static str, &'static str);

const SHARED: [Template; 3] = [
    ("clproof/config.yaml", include_str!("config.yaml")),
    ("clproof/expect.yaml", include_str!("expect.yaml")),
    ("clproof/kernels/saxpy.yaml", include_str!("saxpy.yaml")),
];

const FIRST_STEPS: &str = "\
Install clproof {version} on every machine that takes part, as `clproof` on its PATH.
Set the devices and the level in clproof/config.yaml, and put your own kernel tests in clproof/kernels.
Try it on one of those machines: clproof test --config clproof/config.yaml --level smoke
";

const INCLUDE_STEPS: &str = "\
No night runs yet: your .gitlab-ci.yml does not include the jobs. Add `- local: clproof/gitlab.yml` under `include:`.
If that file lists `stages`, they must include `test`. If it has `workflow:rules`, they must allow scheduled pipelines.
";

/// Write a nightly pipeline, a config and an expectations file; no file is overwritten
#[derive(clap::Args)]
pub struct Options {
    /// What is to run the pipeline
    #[arg(value_enum, ignore_case = true)]
    system: System,
    /// The top folder of your repository
    #[arg(default_value = ".")]
    folder: PathBuf,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum System {
    /// GitHub Actions
    Github,
    /// GitLab CI/CD
    Gitlab,
    /// The batch system Slurm
    Slurm,
}

impl System {
    fn templates(self) -> &'static [Template] {
        match self {
            Self::Github => &[(".github/workflows/clproof.yml", include_str!("github.yml"))],
            Self::Gitlab => &[
                ("clproof/gitlab.yml", include_str!("gitlab.yml")),
                (".gitlab-ci.yml", "include:\n  - local: clproof/gitlab.yml\n"),
            ],
            Self::Slurm => &[
                ("clproof/submit.sh", include_str!("submit.sh")),
                ("clproof/shard.sbatch", include_str!("shard.sbatch")),
                ("clproof/report.sbatch", include_str!("report.sbatch")),
                ("clproof/.gitignore", "/nights\n"),
            ],
        }
    }

    fn last_steps(self) -> &'static str {
        match self {
            Self::Github => "\
Give your self-hosted GPU runners the label `gpu`, or put theirs under `pool` and after `--runner` in .github/workflows/clproof.yml.
Commit the files to the default branch. To try the workflow at once: gh workflow run clproof.yml
",
            Self::Gitlab => "\
Give your GPU runners the tag `gpu`, or name their tag in clproof/gitlab.yml.
Commit the files, and add a schedule under Build > Pipeline schedules.
",
            Self::Slurm => "\
Fit the #SBATCH lines of clproof/shard.sbatch to your cluster. Its nodes must see this folder.
Submit a night with `bash clproof/submit.sh`, and have cron or scrontab do so every night.
",
        }
    }
}

pub fn run(Options { system, folder }: &Options) -> Result<ExitCode, Error> {
    let filled = |text: &str| text.replace("{version}", env!("CARGO_PKG_VERSION"));
    // The example is not put back where a user has taken it out.
    let is_first = !folder.join(SHARED[0].0).exists();
    for (name, text) in SHARED[..if is_first { 3 } else { 2 }].iter().chain(system.templates()) {
        let path = folder.join(name);
        let shown = printable(&path.strip_prefix(".").unwrap_or(&path).to_string_lossy()).to_string();
        super::print(&match write_new(&path, &filled(text)) {
            Ok(true) => format!("wrote {shown}\n"),
            Ok(false) => format!("kept  {shown}, which was there already\n"),
            Err(error) => return Err(Error::Usage(format!("cannot write {shown}: {error}"))),
        })?;
    }
    let is_included = || {
        fs::read_to_string(folder.join(".gitlab-ci.yml")).is_ok_and(|own| own.contains("clproof/gitlab.yml"))
    };
    let include = if matches!(system, System::Gitlab) && !is_included() { INCLUDE_STEPS } else { "" };
    let steps = filled(FIRST_STEPS) + include + system.last_steps();
    let numbered: String =
        (1..).zip(steps.lines()).map(|(number, step)| format!("{number}. {step}\n")).collect();
    super::print(&format!("\nNext steps:\n{numbered}"))
}

/// Gives false if something has that name already.
fn write_new(path: &Path, text: &str) -> io::Result<bool> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    match File::create_new(path) {
        Err(error) if error.kind() == ErrorKind::AlreadyExists => Ok(false),
        // Half a file would be kept the next time.
        file => file?.write_all(text.as_bytes()).map(|()| true).inspect_err(|_| _ = fs::remove_file(path)),
    }
}
