//! Text from drivers and users, made fit to show.

pub(crate) mod limits;
pub(crate) mod tree;
pub(crate) mod typed_file;
pub(crate) mod units;

/// Spells out control characters, line breaks among them, so that the text stays one harmless
/// line in a terminal, a log or XML.
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for character in text.chars() {
        if is_unprintable(character) {
            shown.extend(character.escape_default());
        } else {
            shown.push(character);
        }
    }
    shown
}

fn is_unprintable(character: char) -> bool {
    // Those that turn the direction of text or take no room would let one name pass for another.
    character.is_control()
        || matches!(character, '\u{61c}' | '\u{200b}' | '\u{200e}' | '\u{200f}' | '\u{2028}'..='\u{202e}')
        || matches!(character, '\u{2060}'..='\u{2069}' | '\u{feff}' | '\u{fffe}' | '\u{ffff}')
}

/// A word for this system's shells.
pub(crate) fn shell_word(word: &std::ffi::OsStr) -> String {
    if cfg!(windows) { windows_word(&printable(&word.to_string_lossy())) } else { posix_word(word) }
}

/// A word for `cmd.exe` and PowerShell. No quoting keeps both from expanding variables.
fn windows_word(word: &str) -> String {
    let is_plain = |letter: char| letter.is_ascii_alphanumeric() || r"_-./\:=+@".contains(letter);
    if !word.is_empty() && !word.starts_with('@') && word.chars().all(is_plain) {
        return word.to_owned();
    }
    // Backslashes are doubled only before a quote.
    let piece = |text: &str| format!("\"{text}{}\"", &text[text.trim_end_matches('\\').len()..]);
    word.split('"').map(piece).collect()
}

/// A word for any POSIX shell, in printable characters whatever its bytes are.
fn posix_word(word: &std::ffi::OsStr) -> String {
    let bytes = word.as_encoded_bytes();
    if let Some(text) = word.to_str().filter(|text| !text.contains(is_unprintable)) {
        return shlex::try_quote(text).expect("a NUL is not printable").into_owned();
    }
    let spelled = |&byte: &u8| match byte {
        b'/' | b'.' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", bytes.iter().map(spelled).collect::<String>())
}

/// Like [`printable`], but keeps the lines, and puts `indent` before all but the first.
pub(crate) fn printable_lines(text: &str, indent: &str) -> String {
    text.lines().map(printable).collect::<Vec<_>>().join(&format!("\n{indent}"))
}

/// A size in the largest binary unit that it fills, such as `1.50 GiB`.
pub fn byte_size(bytes: u64) -> String {
    indicatif::BinaryBytes(bytes).to_string()
}

/// Reads a time such as `90s`, `10m` or `1h 30m`. A bare number is seconds.
pub(crate) fn duration(text: &str) -> Result<std::time::Duration, String> {
    let text = text.trim().to_ascii_lowercase();
    let unit = if text.parse::<f64>().is_ok() { "s" } else { "" };
    let duration =
        humantime::parse_duration(&format!("{text}{unit}")).ok().filter(|duration| !duration.is_zero());
    duration.ok_or_else(|| "give a time above 0, such as 90s, 10m or 2h".to_owned())
}

/// Reads a size such as `500MB` or `2GiB`. A bare number is bytes.
pub(crate) fn size(text: &str) -> Result<u64, String> {
    parse_size::parse_size(text.trim()).map_err(|_| "give a size such as 500MB or 2GiB".to_owned())
}

/// `1 test`, `2 tests`.
pub(crate) fn counted(count: usize, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}

/// `a`, `a and b`, `a, b and c`; or the first `most`, and `and 4 more`.
pub(crate) fn listed(items: impl IntoIterator<Item: std::fmt::Display>, most: usize) -> String {
    let mut items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.len() > most.saturating_add(1) {
        let more = items.split_off(most).len();
        items.push(format!("{more} more"));
    }
    let last = items.pop().unwrap_or_default();
    if items.is_empty() { last } else { format!("{} and {last}", items.join(", ")) }
}

/// A measurement to three digits or so: `4376`, `51.5`, `0.361`, `1.40e-7`.
pub(crate) fn figure(value: f64) -> String {
    match value.abs() {
        0.0 => "0".into(),
        0.01..1.0 => format!("{value:.3}"),
        1.0..10.0 => format!("{value:.2}"),
        10.0..100.0 => format!("{value:.1}"),
        100.0..1e7 => format!("{value:.0}"),
        _ => format!("{value:.2e}"),
    }
}

/// At most `most` characters of the text, and `...` where it goes on.
pub(crate) fn shortened(text: &str, most: usize) -> String {
    text.char_indices().nth(most).map_or_else(|| text.to_owned(), |(at, _)| format!("{}...", &text[..at]))
}

pub(crate) fn panic_text(panic: &(dyn std::any::Any + Send)) -> String {
    let owned = panic.downcast_ref::<String>().map(String::as_str);
    owned.or_else(|| panic.downcast_ref::<&str>().copied()).unwrap_or("a panic").to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn controls_are_spelled_out() {
        assert_eq!(printable("a\x1b[2J\0é\n\u{ffff}"), r"a\u{1b}[2J\u{0}é\n\u{ffff}");
        assert_eq!(printable_lines("a\r\nb\x07\n", "  "), "a\n  b\\u{7}");
        assert_eq!(printable("a\u{202e}b\u{2066}"), r"a\u{202e}b\u{2066}");
    }

    #[test]
    fn a_word_for_windows_is_quoted_only_where_it_must_be() {
        let words = [r"C:\a\b.yaml", "a::b@0", "", "@a", "a,b", r"C:\a b\", r#"a"b\"c"#];
        let quoted = [words[0], words[1], r#""""#, r#""@a""#, r#""a,b""#, r#""C:\a b\\""#, r#""a""b\\""c""#];
        assert_eq!(words.map(windows_word), quoted);
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn only_characters_of_xml_remain(text in any::<Vec<char>>()) {
            let shown = printable(&text.iter().collect::<String>());
            let allowed = |c| matches!(c, ' '..='~' | '\u{a0}'..='\u{fffd}' | '\u{10000}'..);
            prop_assert!(shown.chars().all(allowed));
        }
    }
}
