//! From `--driver`, `--platform` and `--device` to numbered devices.

use super::Target;
use super::listing::{ListedPlatform, Listing};
use super::selector::Selector;
use crate::host::shortage::likely_causes;
use crate::host::streams;
use crate::{Error, printable};
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

/// Starting the drivers of a machine with many idle GPUs can take most of this.
const LISTING_TIME: Duration = Duration::from_secs(60);

/// The options that choose devices, for any subcommand to flatten into its own.
#[derive(Debug, Clone, Default, clap::Args)]
#[command(about = None, long_about = None, mut_args = crate::run::command::unless_empty)]
pub struct Selection {
    /// An index, gpu | cpu | accelerator | all, [name:]part of a name, a UUID or a PCI address; repeatable
    #[arg(long, value_name = "SEL", env = "CLPROOF_DEVICE")]
    device: Vec<Selector>,
    /// A platform's index or part of its name; a device index then counts within it
    #[arg(long, value_name = "SEL", env = "CLPROOF_PLATFORM", value_parser = clap::builder::NonEmptyStringValueParser::new())]
    platform: Option<String>,
    /// Use this driver library or .icd file and no other, registered or not; repeatable
    #[arg(long, value_name = "PATH", env = "CLPROOF_DRIVER")]
    driver: Vec<PathBuf>,
    #[arg(skip)]
    kind: Option<&'static str>,
}

/// The selected devices, and the drivers that could not be listed.
pub(crate) struct Found {
    pub targets: Vec<Target>,
    pub broken: Vec<String>,
}

impl Selection {
    /// Adds a device selector, as if the user had given `--device selector`.
    pub fn with_device(mut self, selector: &str) -> Result<Self, Error> {
        self.device.push(selector.parse().map_err(|error| Error::Usage(format!("--device: {error}")))?);
        Ok(self)
    }

    /// All the devices of these drivers, or with none, of the registered ones.
    pub(crate) fn of_drivers(drivers: impl IntoIterator<Item = PathBuf>) -> Self {
        Self { driver: Vec::from_iter(drivers), ..Self::default() }
    }

    /// Numbers only the devices of one kind, `gpu` or `cpu`.
    pub fn among(self, kind: Option<&'static str>) -> Self {
        Self { kind, ..self }
    }

    /// The selected devices in their numbered order: all by default, and never none.
    /// Warnings about drivers go to standard error.
    pub fn devices(&self) -> Result<Vec<Target>, Error> {
        Ok(self.find(None)?.targets)
    }

    /// A line for each platform, with its index for `--platform` and its devices' indices.
    pub fn overview(&self) -> Result<String, Error> {
        let listing = Listing::take(&self.driver, LISTING_TIME)?;
        let targets = self.choose(&listing)?;
        let mut text = String::new();
        for target in &targets {
            let facts = target.facts();
            let address = [("PCI", &facts.pci), ("UUID", &facts.uuid)]
                .into_iter()
                .filter_map(|(name, value)| Some(format!(", {name} {}", value.as_ref()?)));
            let details = format!("{}, {}{}", facts.kind, facts.version.trim(), address.collect::<String>());
            text += &format!(
                "{target}\n    {}\n    platform {}: {}\n",
                printable(&details),
                target.platform_index,
                printable(&facts.platform)
            );
        }
        for (index, platform) in
            listing.platforms.iter().enumerate().filter(|(_, platform)| platform.facts.devices.is_empty())
        {
            text += &format!("platform {index}: {} has no device\n", printable(&platform.facts.name));
        }
        Ok(text)
    }

    pub(crate) fn find(&self, timeout: Option<Duration>) -> Result<Found, Error> {
        let listing =
            Listing::take(&self.driver, timeout.map_or(LISTING_TIME, crate::run::worker::start_time))?;
        Ok(Found { targets: self.choose(&listing)?, broken: listing.broken })
    }

    pub(crate) fn is_default(&self) -> bool {
        self.device.is_empty() && self.platform.is_none() && self.driver.is_empty()
    }

    /// The options that select `target` alone.
    pub(crate) fn arguments_for(&self, target: &Target) -> Vec<OsString> {
        let drivers = self.driver.iter().map(|path| ["--driver".into(), path.into()]);
        let platform = self.platform.iter().map(|platform| ["--platform".into(), platform.into()]);
        drivers
            .chain(platform)
            .chain([["--device".into(), target.index().to_string().into()]])
            .flatten()
            .collect()
    }

    fn choose(&self, listing: &Listing) -> Result<Vec<Target>, Error> {
        for warning in listing.broken.iter().chain(&listing.advice) {
            streams::warn(warning);
        }
        let targets = self.number(listing)?;
        if self.device.is_empty() {
            return Ok(targets);
        }
        let facts: Vec<_> = targets.iter().map(Target::facts).collect();
        let mut picked = Vec::new();
        for selector in &self.device {
            picked.extend(selector.pick(&facts).map_err(|cause| {
                let list: String =
                    targets.iter().map(|target| format!("\n{target} ({})", target.facts().kind)).collect();
                Error::Usage(format!(
                    "--device {}: {cause}. The devices are:{list}{}",
                    selector.text,
                    likely_causes()
                ))
            })?);
        }
        Ok(targets.into_iter().filter(|target| picked.contains(&target.index())).collect())
    }

    fn number(&self, listing: &Listing) -> Result<Vec<Target>, Error> {
        // A driver that crashed is a finding, not a machine without OpenCL.
        let nothing = |message: String| match likely_causes() {
            causes if causes.is_empty() && listing.broken.is_empty() => Error::NoDevice(message),
            causes if listing.platforms.is_empty() && listing.broken.is_empty() => {
                Error::NoDevice(message + &causes)
            }
            causes => Error::Usage(message + &causes),
        };
        if listing.platforms.is_empty() {
            return Err(nothing("no OpenCL platform: the loader found no working driver".into()));
        }
        let platforms = self.platforms(&listing.platforms)?;
        let mut targets: Vec<Target> = platforms
            .iter()
            .flat_map(|&(index, platform)| {
                (0..platform.facts.devices.len()).map(move |place| Target::new(platform, index, place))
            })
            .collect();
        if targets.is_empty() {
            let names: Vec<&str> =
                platforms.iter().map(|(_, platform)| platform.facts.name.as_str()).collect();
            let message = format!("no OpenCL device on the platform {}", names.join(", nor on "));
            return Err(if self.platform.is_some() {
                Error::Usage(message + &likely_causes())
            } else {
                nothing(message)
            });
        }
        if let Some(kind) = self.kind {
            targets.retain(|target| target.facts().kind == kind);
            targets.first().ok_or_else(|| {
                Error::Usage(format!("--{kind}: there is no such device{}", likely_causes()))
            })?;
        }
        if self.platform.is_none() {
            targets
                .sort_by_key(|target| (target.facts().kind != "gpu", target.facts().kind != "accelerator"));
        }
        Ok(targets.into_iter().enumerate().map(|(index, target)| target.numbered(index)).collect())
    }

    fn platforms<'a>(&self, all: &'a [ListedPlatform]) -> Result<Vec<(usize, &'a ListedPlatform)>, Error> {
        let Some(asked) = &self.platform else { return Ok(all.iter().enumerate().collect()) };
        let matches = |&(index, platform): &(usize, &ListedPlatform)| match asked.parse::<usize>() {
            Ok(asked) => asked == index,
            Err(_) => platform.facts.name.to_lowercase().contains(&asked.to_lowercase()),
        };
        let chosen: Vec<_> = all.iter().enumerate().filter(matches).collect();
        if chosen.is_empty() {
            let list: String = all
                .iter()
                .enumerate()
                .map(|(index, platform)| format!("\n[{index}] {}", platform.facts.name))
                .collect();
            return Err(Error::Usage(format!(
                "--platform {asked}: no such platform. The platforms are:{list}"
            )));
        }
        Ok(chosen)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::device::{DeviceFacts, PlatformFacts};

    fn names(selection: Selection) -> Vec<String> {
        let device = |name: &str| {
            (
                DeviceFacts { name: name.into(), kind: name[..3].into(), ..DeviceFacts::default() },
                Default::default(),
            )
        };
        let platform = |name: &str, devices| ListedPlatform {
            avoided: Vec::new(),
            facts: PlatformFacts { name: name.into(), devices, error: None },
            driver: None,
            place: 0,
            lister: Default::default(),
        };
        let platforms = vec![
            platform("Mixed", vec![device("cpu A"), device("gpu B")]),
            platform("Other", vec![device("gpu C")]),
        ];
        let targets = selection.choose(&Listing { platforms, ..Listing::default() }).unwrap();
        targets.iter().map(Target::label).collect()
    }

    #[test]
    fn gpus_come_first_unless_a_platform_is_named() {
        assert_eq!(names(Selection::default()), ["0-gpu-b", "1-gpu-c", "2-cpu-a"]);
        let within = |platform: &str| Selection { platform: Some(platform.into()), ..Selection::default() };
        assert_eq!(names(within("mix")), ["0-cpu-a", "1-gpu-b"]);
        assert_eq!(names(within("1").with_device("0").unwrap()), ["0-gpu-c"]);
    }

    #[test]
    fn a_device_selected_twice_runs_once() {
        let selection = Selection::default().with_device("cpu").unwrap().with_device("2").unwrap();
        assert_eq!(names(selection), ["2-cpu-a"]);
    }
}
