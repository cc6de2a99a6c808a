//! A device's facts, as rows to show and to compare.

use crate::DeviceFacts;

/// All but the extensions, and those that tell like devices apart.
pub(crate) fn rows(facts: &DeviceFacts) -> Vec<(&str, String)> {
    let texts = [
        ("name", &facts.name),
        ("platform", &facts.platform),
        ("version", &facts.version),
        ("driver version", &facts.driver_version),
        ("kind", &facts.kind),
    ];
    let limits = facts.limits.iter().map(|(name, value)| (name.as_str(), value.to_string()));
    let compiler = ("compiler", if facts.compiler { "yes" } else { "no" }.to_owned());
    texts.into_iter().map(|(name, text)| (name, text.clone())).chain([compiler]).chain(limits).collect()
}

pub(crate) fn identity(facts: &DeviceFacts) -> Vec<(&str, String)> {
    let both = [("UUID", &facts.uuid), ("PCI address", &facts.pci)];
    both.into_iter().filter_map(|(name, value)| Some((name, value.clone()?))).collect()
}

/// How `own` differs from `other`. A fact that only one has is no difference: an older release wrote fewer.
pub(super) fn differences(own: &DeviceFacts, other: &DeviceFacts) -> Vec<String> {
    let others = rows(other);
    let mut differences: Vec<String> = rows(own)
        .into_iter()
        .filter_map(|(name, value)| {
            let (_, was) = others.iter().find(|(key, was)| *key == name && *was != value)?;
            Some(format!("{name} is {value} against {was}"))
        })
        .collect();
    for (verb, having, lacking) in [("has", own, other), ("lacks", other, own)] {
        let only = having.extensions.iter().filter(|name| !lacking.extensions.contains(name));
        let only: Vec<&str> = only.map(String::as_str).collect();
        differences.extend((!only.is_empty()).then(|| format!("{verb} {}", only.join(", "))));
    }
    differences
}
