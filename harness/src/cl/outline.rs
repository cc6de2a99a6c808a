//! Which built-ins and keywords of OpenCL C each kernel of a program reaches. The text is not preprocessed,
//! so this is an estimate: good enough to suggest a cause, and never used to judge.

use regex::Regex;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::sync::LazyLock;

/// The keywords and types that tell one kernel from most others.
const KEYWORDS: [&str; 15] = [
    "break", "constant", "continue", "do", "double", "goto", "half", "local", "pipe", "sizeof", "struct",
    "switch", "union", "volatile", "while",
];
/// What stands before a bracket without being a built-in function.
const NO_CALLS: [&str; 9] =
    ["case", "defined", "else", "for", "if", "return", "void", "__attribute__", "ifdef"];
/// So many words are kept of a kernel. Real ones have a few dozen.
const MAX_WORDS: usize = 100;
const MAX_WORD: usize = 50;

fn regex(pattern: &str) -> Regex {
    Regex::new(pattern).expect("the pattern is valid")
}

/// Comments and strings are tokens, so that what they hold is passed over.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    regex(r#"//.*|/\*(?s:.*?)\*/|"(?:\\.|[^"\\\n])*"|#[ \t]*define|\\\r?\n|(?-u:\w)+(?:[ \t]*\()?|[{}\n]"#)
});
static CONVERSION: LazyLock<Regex> = LazyLock::new(|| regex(r"^(convert|as)_[a-z]+\d*(_sat)?(_rt[enpz])?$"));
static TRANSFER: LazyLock<Regex> =
    LazyLock::new(|| regex(r"^(v(?:load|store)(?:a?_half)?)(\d+)?(_rt[enpz])?$"));

/// The names in a function or a macro, each with whether it is called.
type Body = HashSet<(String, bool)>;

/// By name. What stands outside any function or macro has the empty one.
pub(super) struct Outline(HashMap<String, Body>);

impl Outline {
    pub fn of(source: &str) -> Self {
        let mut bodies = HashMap::<String, Body>::new();
        let (mut depth, mut function, mut in_macro) = (0_usize, "", None);
        let mut tokens = TOKEN.find_iter(source).map(|token| token.as_str());
        let name_of = |token| str::trim_end_matches(token, ['(', ' ', '\t']);
        while let Some(token) = tokens.next() {
            let (name, is_called) = (name_of(token), token.ends_with('('));
            match token.as_bytes()[0] {
                b'#' => {
                    let name = name_of(tokens.next().unwrap_or_default());
                    bodies.entry(name.to_owned()).or_default();
                    in_macro = Some(name);
                }
                b'\n' => in_macro = None,
                b'{' if in_macro.is_none() => depth += 1,
                b'}' if in_macro.is_none() => {
                    depth = depth.saturating_sub(1);
                    function = if depth == 0 { "" } else { function };
                }
                b'_' | b'a'..=b'z' | b'A'..=b'Z' if is_called && depth == 0 && in_macro.is_none() => {
                    function = name;
                    bodies.entry(name.to_owned()).or_default();
                }
                b'_' | b'a'..=b'z' | b'A'..=b'Z' => {
                    let owner = in_macro.unwrap_or(function);
                    bodies.entry(owner.to_owned()).or_default().insert((name.to_owned(), is_called));
                }
                _ => {}
            }
        }
        Self(bodies)
    }

    /// What a kernel reaches. For one that a macro makes, or for none, it is all that the program has.
    pub fn words(&self, kernel: Option<&str>) -> BTreeSet<String> {
        let mut waiting: Vec<&str> = match kernel.filter(|kernel| self.0.contains_key(*kernel)) {
            Some(kernel) => vec![kernel],
            None => self.0.keys().map(String::as_str).collect(),
        };
        let (mut seen, mut words) = (HashSet::<&str>::from_iter(waiting.iter().copied()), BTreeSet::new());
        while let Some(name) = waiting.pop() {
            let body = &self.0[name];
            for (name, is_called) in body {
                if self.0.contains_key(name) {
                    waiting.extend(seen.insert(name).then_some(name.as_str()));
                } else {
                    // A name that also stands by itself is a macro's parameter.
                    let is_called = *is_called && !body.contains(&(name.clone(), false));
                    words.extend(words_for(name, is_called));
                }
            }
        }
        words.into_iter().take(MAX_WORDS).collect()
    }
}

/// The words for a name that a program does not define. Built-ins that differ only by type share theirs.
pub(crate) fn words_for(name: &str, is_called: bool) -> Vec<String> {
    let keyword = name.trim_start_matches('_').trim_end_matches(|last: char| last.is_ascii_digit());
    let is_lower_case = !name.contains(|letter: char| letter.is_ascii_uppercase());
    if KEYWORDS.contains(&keyword) {
        vec![keyword.to_owned()]
    } else if !is_called
        || !is_lower_case
        || NO_CALLS.contains(&name)
        || !(3..=MAX_WORD).contains(&name.len())
    {
        Vec::new()
    } else if let Some(parts) = CONVERSION.captures(name) {
        let suffixes = [parts.get(2), parts.get(3)].into_iter().flatten().map(|suffix| suffix.as_str());
        [""].into_iter().chain(suffixes).map(|suffix| format!("{}_type{suffix}", &parts[1])).collect()
    } else if let Some(parts) = TRANSFER.captures(name) {
        let family = format!("{}{}", &parts[1], if parts[1].ends_with("half") { "" } else { "n" });
        BTreeSet::from([family, name.to_owned()]).into_iter().collect()
    } else {
        vec![name.to_owned()]
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    const SOURCE: &str = r#"
        #define TWICE(x) \
            add_sat(x, x)
        #define APPLY(function, x) function(x)
        int helper(int x) { /* not rotate(x) */ return APPLY(TWICE, x); }
        kernel __attribute__((vec_type_hint(int))) void first(global int *out) {
            if (out[0]) { printf("sin(x) }"); } // cos(x)
            out[1] = helper(convert_int4_sat(vload4(0, out)).x);
        }
        kernel void second(__local double2 *out) { while (clz(1)) barrier(0); }
    "#;

    #[test]
    fn a_kernel_has_the_built_ins_that_it_reaches_and_no_others() {
        let words = |kernel| Vec::from_iter(Outline::of(SOURCE).words(kernel)).join(" ");
        assert_eq!(words(Some("first")), "add_sat convert_type convert_type_sat printf vload4 vloadn");
        assert_eq!(words(Some("second")), "barrier clz double local while");
        assert!(words(Some("made_by_a_macro")).starts_with("add_sat barrier clz convert_type"));
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn any_text_gives_only_plain_words(source in r#"([a-z_é]{1,4}|#define |[(){}"\\\n/* ])*"#) {
            let is_plain = |word: &String| word.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'_');
            prop_assert!(Outline::of(&source).words(None).iter().all(is_plain));
        }
    }
}
