//! Markdown, for a job's summary or a comment.

use super::details;
use super::digest::Digest;
use super::opening::Sentence;
use crate::printable;
use crate::results::compare::Section;

/// GitHub shows no step summary above 1 MiB.
const MAX_BYTES: usize = 1_000_000;
/// How many findings a list has at most, and how many failures are spelled out.
const LISTED: usize = 100;

pub(super) fn text(digest: &Digest<'_>) -> String {
    let mut blocks = vec![format!("## clproof: {}\n", escaped(digest.headline().0))];
    blocks.extend(digest.opening().iter().map(|Sentence { text, is_grave }| {
        let mark = if *is_grave { "**" } else { "" };
        format!("{mark}{}{mark}\n", escaped(text))
    }));
    blocks
        .extend([digest.verdict.counts(), escaped(&digest.circumstances())].map(|text| format!("{text}.\n")));
    blocks.extend(
        digest
            .verdict
            .problems
            .iter()
            .take(LISTED)
            .map(|problem| format!("- **Incomplete:** {}\n", escaped(problem))),
    );
    if let Some(comparison) = &digest.comparison {
        blocks.push(format!("Since the run before: {}; {}.\n", comparison.headline, comparison.extent));
    }
    let (causes, known) = (digest.causes(), digest.known_defects());
    blocks.extend([&causes].into_iter().chain(digest.changes()).chain(digest.remarks()).filter_map(list));
    blocks.extend(matrix(digest));
    blocks.extend(failures(digest));
    blocks.extend(list(&known));
    blocks.extend(list(&digest.untested_extensions()));
    let mut text = String::new();
    for block in blocks {
        let fits = text.len() + block.len() < MAX_BYTES;
        text += if fits { &block } else { "(A part too long for a summary is left out here.)\n" };
        text.push('\n');
    }
    text
}

/// One line of text that stays text. An underscore within a word means nothing, and ids are full of them.
fn escaped(text: &str) -> String {
    let characters: Vec<char> = printable(text).chars().collect();
    let is_letter = |at: usize| characters.get(at).is_some_and(|c| c.is_alphanumeric());
    let mut escaped = String::new();
    for (at, &character) in characters.iter().enumerate() {
        let within_word = character == '_' && is_letter(at.wrapping_sub(1)) && is_letter(at + 1);
        if "\\`*_[]<>|&~$#@".contains(character) && !within_word {
            escaped.push('\\');
        }
        escaped.push(character);
    }
    escaped
}

fn list(section: &Section) -> Option<String> {
    let mut text = format!("### {} ({})\n\n", section.title, section.findings.len());
    for finding in section.findings.iter().take(LISTED) {
        let subject = finding.subject();
        let subject = if subject.contains('`') { escaped(&subject) } else { format!("`{subject}`") };
        text += &format!("- {subject}: {}\n", escaped(&finding.words()));
    }
    if section.findings.len() > LISTED {
        text += &format!("- and {} more\n", section.findings.len() - LISTED);
    }
    (!section.findings.is_empty()).then_some(text)
}

fn matrix(digest: &Digest<'_>) -> Option<String> {
    let (devices, odd) = (&digest.results.devices, digest.odd_cells());
    let row = |cells: Vec<String>| format!("| {} |\n", cells.join(" | "));
    let mut text = row(["suite".to_owned()]
        .into_iter()
        .chain(devices.iter().map(|device| escaped(&device.title())))
        .collect());
    text += &row(vec!["---".to_owned(); devices.len() + 1]);
    for (suite, tallies) in digest.matrix() {
        let cells = tallies.iter().zip(devices).map(|(tally, device)| {
            let outlier = odd.contains(&(device.name.as_str(), suite)).then(|| "outlier".to_owned());
            let remarks =
                Vec::from_iter(tally.grave_harm().map(|harm| harm.to_string()).into_iter().chain(outlier));
            let is_bad = tally.fail + tally.not_run > 0 || !remarks.is_empty();
            let words = remarks.into_iter().chain(tally.phrases()).collect::<Vec<_>>().join(", ");
            if is_bad { format!("**{words}**") } else { words }
        });
        text += &row([escaped(suite)].into_iter().chain(cells).collect());
    }
    (!devices.is_empty()).then(|| format!("### Suites\n\n{text}"))
}

fn failures(digest: &Digest<'_>) -> Vec<String> {
    let failed = digest.failures();
    let mut blocks =
        Vec::from_iter((!failed.is_empty()).then(|| format!("### Failures ({})\n", failed.len())));
    for (device, record) in failed.iter().take(LISTED) {
        let text = format!("{} {}   {}\n{}", record.word(), record.id, device.title(), details(record));
        let longest_run = text.split(|c| c != '`').map(str::len).max().unwrap_or(0);
        let fence = "`".repeat(longest_run.max(2) + 1);
        blocks.push(format!("{fence}text\n{text}{fence}\n"));
    }
    blocks.extend((failed.len() > LISTED).then(|| format!("And {} more.\n", failed.len() - LISTED)));
    blocks
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::results::tests::{failed, night};

    #[test]
    fn a_drivers_words_stay_text() {
        let mut results = night([failed("s::g::a")]);
        results.devices[0].facts.name = "<b>|_x_ a_b\n".into();
        results.devices[0].records[0].failures[0].actual = "a log\n````\n# \x1b".into();
        let text = text(&Digest::of(&results, false));
        assert!(text.contains(r"| suite | \[0\] \<b\>\|\_x\_ a_b\\n, driver 3.1 |"), "{text}");
        assert!(text.contains("\n`````text\nFAIL s::g::a") && !text.contains('\x1b'), "{text}");
    }

    #[test]
    fn it_fits_a_step_summary() {
        let long = |at| {
            let mut record = failed(&format!("s::g::a{at}"));
            record.warnings = vec!["x".repeat(4000); 20];
            record
        };
        assert!(text(&Digest::of(&night((0..200).map(long)), false)).len() < 1 << 20);
    }
}
