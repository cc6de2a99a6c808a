//! What a recording has and lacks, in words.

use super::RecordOptions;
use super::application::Ending;
use super::recording::{Recorded, Recording};
use crate::text::{counted, listed, shell_word};
use crate::{byte_size, printable};
use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

/// How many kernels a sentence names.
const NAMED: usize = 6;

fn launches(count: usize) -> String {
    format!("{count} launch{}", if count == 1 { "" } else { "es" })
}

/// Such as `3 launches of a and b`.
fn launches_of<'a>(all: impl Iterator<Item = &'a Recorded>) -> Option<String> {
    let kernels = Vec::from_iter(all.map(|launch| &launch.kernel));
    (!kernels.is_empty())
        .then(|| format!("{} of {}", launches(kernels.len()), listed(BTreeSet::from_iter(&kernels), NAMED)))
}

impl Recording {
    /// Writes the summary into the folder, and gives it for the terminal.
    pub fn finish(&self, options: &RecordOptions, ending: &Ending) -> String {
        let folder = shell_word(options.output.as_os_str());
        let mut lines = Vec::from_iter(self.sentences(options, ending).iter().map(|line| printable(line)));
        if !self.launches.is_empty() || !self.builds.is_empty() {
            // The tests are whole without it.
            let _ = self.store.write(Path::new("README.txt"), (lines.join("\n") + "\n").as_bytes());
            lines.push(format!("replay:   clproof test --from {folder}"));
            lines.push(format!("diagnose: clproof diagnose {folder}"));
        }
        format!("\nclproof record: {}\n", lines.join("\n  "))
    }

    fn sentences(&self, options: &RecordOptions, ending: &Ending) -> Vec<String> {
        let all = || self.launches.values();
        let mut lines = vec![match launches_of(all()) {
            Some(stored) => {
                let devices = listed(BTreeSet::from_iter(all().map(|launch| &launch.origin)), NAMED);
                format!("Stored {stored}, in {}, from {devices}.", byte_size(self.store.size))
            }
            None => format!("No launch was stored. {}", self.why_none(options)).trim().to_owned(),
        }];
        if let Some(signal) = ending.signal {
            let name = crate::host::system::signal_name(signal);
            lines.push(format!("The application was ended by {name}."));
        }
        lines.extend(
            self.builds
                .keys()
                .map(|build| format!("{}.yaml has a build that did not end.", build.stem("build"))),
        );
        let unended = Vec::from_iter(self.launches.iter().filter(|(_, launch)| !launch.has_results));
        let names = listed(
            unended
                .iter()
                .map(|(number, launch)| format!("{}.yaml ({})", number.stem("launch"), launch.kernel)),
            NAMED,
        );
        lines.extend(
            (!unended.is_empty()).then(|| format!("These did not end, and have no results: {names}.")),
        );
        lines.extend(self.end.iter().map(|cause| format!("The recording stops early: {cause}.")));
        for (cause, kernels) in &self.left_out {
            lines.push(format!(
                "Not stored: {} of {}, since {cause}.",
                launches(kernels.values().sum()),
                listed(kernels.keys(), NAMED)
            ));
        }
        let mut binaries = BTreeMap::<_, Vec<_>>::new();
        all().for_each(|launch| {
            launch
                .program
                .binary_because
                .iter()
                .for_each(|cause| binaries.entry(cause).or_default().push(launch))
        });
        for (cause, own) in binaries {
            let own = launches_of(own.into_iter()).unwrap_or_default();
            lines.push(format!(
                "Only the same device and driver can replay {own}. The program is a binary, since {cause}."
            ));
        }
        let untyped =
            launches_of(all().filter(|launch| !launch.is_typed && launch.program.binary_because.is_none()));
        lines.extend(untyped.map(|own| {
            format!("The driver did not give the types in {own}, so the results must match to the bit.")
        }));
        lines.extend(
            (self.failed_builds > 0)
                .then(|| format!("Not stored: {} that failed.", counted(self.failed_builds, "build"))),
        );
        lines
    }

    fn why_none(&self, options: &RecordOptions) -> String {
        if self.processes == 0 {
            "The application found no device or built no program, or its loader did not take the recorder: that needs ocl-icd 2.3 or \
             later, or a loader that reads OCL_ICD_FILENAMES, and a TMPDIR from which libraries may be loaded."
                .into()
        } else if self.end.is_some() || !self.left_out.is_empty() || !self.builds.is_empty() {
            String::new()
        } else if !self.unwanted.is_empty() {
            format!("--kernel left out {}.", listed(&self.unwanted, 5 * NAMED))
        } else if options.launches.is_some() {
            "None has a number that --launches names.".into()
        } else {
            "The application launched no kernel, or only through command buffers, which are not recorded."
                .into()
        }
    }
}
