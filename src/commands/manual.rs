//! `clproof manual`: the manual pages and shell completions of a release, made from the options.

use clap::CommandFactory;
use clap_complete::Shell;
use clproof_harness::Error;
use std::path::{Path, PathBuf};
use std::process::ExitCode;

/// Where each shell looks, below `share`.
const COMPLETIONS: [(Shell, &str); 3] = [
    (Shell::Bash, "bash-completion/completions"),
    (Shell::Zsh, "zsh/site-functions"),
    (Shell::Fish, "fish/vendor_completions.d"),
];

/// Write the manual pages and shell completions
#[derive(clap::Args)]
pub struct Options {
    /// The folder to write them under, such as /usr/local/share
    share: PathBuf,
}

pub fn run(Options { share }: &Options) -> Result<ExitCode, Error> {
    write(share).map_err(|error| Error::Usage(format!("cannot write under {}: {error}", share.display())))?;
    Ok(ExitCode::SUCCESS)
}

fn write(share: &Path) -> std::io::Result<()> {
    let folder = |name| std::fs::create_dir_all(share.join(name)).map(|()| share.join(name));
    clap_mangen::generate_to(crate::commands::Command::command(), folder("man/man1")?)?;
    for (shell, name) in COMPLETIONS {
        clap_complete::generate_to(
            shell,
            &mut crate::commands::Command::command(),
            "clproof",
            folder(name)?,
        )?;
    }
    Ok(())
}
