//! Marking a program's reads, divisors, declarations of local memory and ends of functions, for the macros of `unwritten.cl`.
//!
//! This knows only as much C as tells a declaration from an expression. Where it is wrong, the
//! program does not build, and the checker does without the marks. No line changes its number.

use regex::Regex;
use std::collections::HashSet;
use std::sync::LazyLock;

/// A comment, a directive or a literal, which is no token here; or a word, a number or an operator.
static TOKEN: LazyLock<Regex> = LazyLock::new(|| {
    let passed_over = r#"/\*(?s:.*?)\*/|//.*|(?m:^)[ \t]*#(?:.*\\\n)*.*|"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'"#;
    let tokens = r"[A-Za-z_]\w*|\.?\d[\w.]*|->|\+\+|--|&&|(?:<<|>>|[-+*/%&|^<>=!])=|\S";
    Regex::new(&format!("{passed_over}|({tokens})")).expect("the pattern is valid")
});

/// Words that start a statement or an operand, and no declaration.
const KEYWORDS: [&str; 7] = ["return", "else", "case", "do", "goto", "sizeof", "vec_step"];
/// How the functions start that give what memory holds.
const LOADS: [&str; 2] = ["vload", "atom"];

struct Marker<'a> {
    /// Each with its place in the text.
    tokens: Vec<(usize, &'a str)>,
    marks_reads: bool,
    /// The function's private variables that start with no value.
    unset: HashSet<&'a str>,
    insertions: Vec<(usize, String)>,
}

/// `local_sizes` gives the bytes of local memory that each argument of a kernel has.
pub(super) fn marked(
    text: &str,
    marks_reads: bool,
    local_sizes: impl Fn(&str) -> Vec<Option<usize>>,
) -> String {
    let tokens = TOKEN
        .captures_iter(text)
        .filter_map(|found| found.get(1))
        .map(|token| (token.start(), token.as_str()));
    let mut marker =
        Marker { tokens: tokens.collect(), marks_reads, unset: HashSet::new(), insertions: Vec::new() };
    let (mut at, mut header) = (0, 0);
    while at < marker.tokens.len() {
        let next = marker.after(at);
        match marker.token(at) {
            "(" if !marker.token(at.wrapping_sub(1)).starts_with("__attribute") => header = at,
            "{" if marker.token(at.wrapping_sub(1)) == ")" => marker.function(header, at, &local_sizes),
            _ => {}
        }
        at = next;
    }
    marker.insertions.sort_by_key(|&(place, _)| place);
    let (mut marked, mut copied) = (String::new(), 0);
    for (place, insertion) in marker.insertions {
        marked.extend([&text[std::mem::replace(&mut copied, place)..place], &insertion]);
    }
    marked + &text[copied..]
}

fn is_name(token: &str) -> bool {
    token.starts_with(|c: char| c.is_alphabetic() || c == '_') && !KEYWORDS.contains(&token)
}

impl<'a> Marker<'a> {
    fn token(&self, at: usize) -> &'a str {
        self.tokens.get(at).map_or("", |&(_, token)| token)
    }

    /// The place after a token, or after the brackets that it opens.
    fn after(&self, at: usize) -> usize {
        let mut depth = 0;
        let closes = |&at: &usize| {
            depth += i32::from(matches!(self.token(at), "(" | "[" | "{"))
                - i32::from(matches!(self.token(at), ")" | "]" | "}"));
            depth <= 0
        };
        (at..self.tokens.len()).find(closes).map_or(self.tokens.len(), |last| last + 1)
    }

    /// The first of `ends` from `at` on, outside brackets, or else the bracket that closes around `at`.
    fn next_of(&self, mut at: usize, ends: &[&str]) -> usize {
        while !ends.contains(&self.token(at)) && !matches!(self.token(at), ")" | "]" | "}" | "") {
            at = self.after(at);
        }
        at
    }

    fn insert_after(&mut self, at: usize, text: String) {
        self.insertions.extend(self.tokens.get(at).map(|&(place, token)| (place + token.len(), text)));
    }

    fn function(&mut self, header: usize, body: usize, local_sizes: impl Fn(&str) -> Vec<Option<usize>>) {
        let mut ends = vec![self.next_of(header + 1, &[","])];
        while let Some(&comma) = ends.last().filter(|&&end| self.token(end) == ",") {
            ends.push(self.next_of(comma + 1, &[","]));
        }
        let mut before =
            (0..header).rev().map(|at| self.token(at)).take_while(|token| !matches!(*token, ";" | "}"));
        let (is_kernel, sizes) = (
            before.any(|token| matches!(token, "kernel" | "__kernel")),
            local_sizes(self.token(header.wrapping_sub(1))),
        );
        // A macro may stand for several parameters.
        if is_kernel && sizes.len() == ends.len() {
            for (end, size) in ends.into_iter().zip(sizes).filter_map(|(end, size)| Some((end, size?))) {
                self.insert_after(body, format!(" CLPROOF_FILL({}, {size});", self.token(end - 1)));
            }
        }
        self.unset.clear();
        let end = self.after(body);
        self.statements(body + 1, end);
        if self.marks_reads
            && (body..end).any(|at| self.token(at) == "return" && self.token(at + 1) != ";")
            && self.token(header.wrapping_sub(2)) != "void"
        {
            self.insertions.push((self.tokens[end - 1].0, "CLPROOF_REPORT(10);".into()));
        }
    }

    fn statements(&mut self, mut at: usize, end: usize) {
        while at < end {
            let is_first =
                matches!(self.token(at - 1), ";" | "{" | "}") || self.token(at.wrapping_sub(2)) == "for";
            let second = (at + 1..).find(|&next| self.token(next) != "*").unwrap_or(at);
            at = match is_first && is_name(self.token(at)) && is_name(self.token(second)) {
                true => self.declaration(at),
                false => self.operand(at),
            };
        }
    }

    /// Gives the place of its `;`.
    fn declaration(&mut self, start: usize) -> usize {
        let end = self.next_of(start, &[";"]);
        let (mut at, mut is_local, mut fills) = (start, false, String::new());
        while at < end {
            let (last, next) = (self.next_of(at, &["=", ",", ";"]), self.next_of(at, &[",", ";"]));
            let words =
                Vec::from_iter((at..self.next_of(at, &["[", "=", ",", ";"])).map(|at| self.token(at)));
            let words = words
                .split(|word| word.starts_with("__attribute"))
                .rfind(|part| part.last().is_some_and(|last| is_name(last)));
            let (words, name) =
                (words.unwrap_or_default(), words.and_then(<[_]>::last).copied().unwrap_or_default());
            is_local |= (at..last).any(|at| matches!(self.token(at), "local" | "__local"));
            if is_local && !words.contains(&"*") {
                fills += &format!(" CLPROOF_FILL(&{name}, sizeof({name}));");
            } else if last == next && self.token(start) != "typedef" {
                self.unset.insert(name);
            }
            let mut within = last;
            while within < next {
                within = self.operand(within);
            }
            at = next + 1;
        }
        self.insert_after(end, fills);
        end.max(start + 1)
    }

    /// Marks the operand after a division, unless it may be a constant, which must stay one.
    fn divisor(&mut self, start: usize) {
        let end = match self.token(start - 1) {
            "/=" | "%=" => self.next_of(start, &[",", ";"]),
            _ => {
                let mut end = start;
                while matches!(self.token(end), "-" | "+" | "~" | "*") {
                    end += 1;
                }
                // Past any casts, the operand and what follows it.
                while self.token(end) == "("
                    && (is_name(self.token(self.after(end))) || self.token(self.after(end)) == "(")
                {
                    end = self.after(end);
                }
                end = self.after(end);
                while matches!(self.token(end), "(" | "[" | "." | "->" | "++" | "--") {
                    end = if matches!(self.token(end), "." | "->") { end + 2 } else { self.after(end) };
                }
                end
            }
        };
        let is_variable = |at| is_name(self.token(at)) && self.token(at).contains(|c: char| c.is_lowercase());
        if (start..end).any(is_variable)
            && (start..end).all(|at| self.token(at) != "sizeof")
            && end <= self.tokens.len()
        {
            self.insertions.push((self.tokens[start].0, "CLPROOF_DIVISOR(".into()));
            self.insert_after(end - 1, ")".into());
        }
    }

    /// Marks the read that starts at this token, if one does, and gives the next token to look at.
    fn operand(&mut self, at: usize) -> usize {
        let is_prefix = |at: usize| {
            let before = self.token(at.wrapping_sub(1));
            !is_name(before)
                && !matches!(before, ")" | "]" | "++" | "--")
                && !before.contains(|c: char| c.is_ascii_digit())
        };
        let (name, before) = (self.token(at), self.token(at - 1));
        if matches!(name, "sizeof" | "vec_step") {
            return self.after(at + 1);
        } else if self.marks_reads && matches!(name, "/" | "%" | "/=" | "%=") {
            self.divisor(at + 1);
            return at + 1;
        } else if !self.marks_reads || !is_name(name) || matches!(before, "." | "->") {
            return at + 1;
        }
        let is_load = self.token(at + 1) == "("
            && LOADS.iter().any(|start| name.starts_with(start))
            && !name.contains("store")
            && !name.contains("fence");
        let mut end = if is_load { self.after(at + 1) } else { at + 1 };
        loop {
            end = match self.token(end) {
                "[" => self.after(end),
                "." | "->" => end + 2,
                _ => break,
            };
        }
        let first = if before == "*" && is_prefix(at - 1) { at - 1 } else { at };
        let (before, next, is_own) =
            (self.token(first - 1), self.token(end), self.unset.contains(name) && first == at);
        let is_read = (is_own || first < at || end > at + 1)
            && !matches!(next, "=" | "(")
            && !(before == "&" && is_prefix(first - 1));
        let is_update = [before, next].iter().any(|own| matches!(*own, "++" | "--"))
            || (next.ends_with('=') && !matches!(next, "==" | "!=" | "<=" | ">="));
        let (call, place) = (format!("CLPROOF_READ({}, ", u8::from(is_own)), self.tokens[first].0);
        if is_read && !is_update {
            self.insertions.push((place, call));
            self.insert_after(end - 1, ")".into());
        } else if is_read && first == at && matches!(before, ";" | "{" | "}" | ")" | "else") {
            // What is updated in place is read once more before.
            let words = Vec::from_iter((first..end).map(|at| self.token(at)));
            let has_effects = words.iter().any(|word| matches!(*word, "++" | "--" | "="));
            self.insertions.extend((!has_effects).then(|| (place, format!("{call}{}), ", words.join(" ")))));
        }
        at + 1
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn reads_are_marked_and_writes_addresses_and_declarations_are_not() {
        for (body, expected) in [
            ("y[i] = x[j[0]].a * 2;", "y[i] = R(0, x[R(0, j[0])].a) * 2;"),
            (
                "int a, b[2] = {x[0]}; a += *p & a;",
                "int a, b[2] = {R(0, x[0])}; R(1, a), a += R(0, *p) & R(1, a);",
            ),
            ("a = b / 2 % (int2)c[0].x / N + 1;", "a = b / 2 % CLPROOF_DIVISOR((int2)R(0, c[0].x)) / N + 1;"),
            ("f(&x[1], sizeof(x[0])); // x[2]", "f(&x[1], sizeof(x[0])); // x[2]"),
            (
                "for (int i = p->n; i; i--) *q = vload2(i, x).x;",
                "for (int i = R(0, p->n); i; i--) *q = R(0, vload2(i, x).x);",
            ),
            (
                "local int t[4], n; local int *u = t;",
                "local int t[4], n; F(&t, sizeof(t)); F(&n, sizeof(n)); local int *u = t;",
            ),
        ] {
            let marked = marked(&format!("kernel void k(int a[2], local int *s) {{{body}\n}}"), true, |_| {
                vec![None, Some(8)]
            });
            let short = marked.replace("CLPROOF_READ", "R").replace("CLPROOF_FILL", "F");
            assert_eq!(short, format!("kernel void k(int a[2], local int *s) {{ F(s, 8);{expected}\n}}"));
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]
        #[test]
        fn any_text_keeps_its_lines(text in r"(kernel k\(\)\{|[\]\[(){};,*&=.é\n#]|a|local |int |->|\+=|sizeof|return|/|/\*){0,40}") {
            prop_assert_eq!(marked(&text, true, |_| vec![Some(1)]).lines().count(), text.lines().count());
        }
    }
}
