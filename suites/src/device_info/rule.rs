//! The sentences that the table's conditions and rules are written in, and their parser.

use super::value::Packed;
use std::collections::BTreeMap;

const EXTENSIONS: &str = "CL_DEVICE_EXTENSIONS";

/// The conditions that the table has named.
pub type Terms = BTreeMap<String, Condition>;

/// `[if WHEN then] CLAIM [iff MIRROR]`.
#[derive(Debug, Clone)]
pub struct Rule {
    pub when: Option<Condition>,
    pub claim: Condition,
    pub mirror: Option<Condition>,
}

/// Alternatives joined by `or`, each of them clauses joined by `and`. `always` has one, with no clause.
#[derive(Debug, Clone)]
pub struct Condition {
    pub text: String,
    pub alternatives: Vec<Vec<Clause>>,
}

#[derive(Debug, Clone)]
pub struct Clause {
    pub negated: bool,
    pub atom: Atom,
}

/// The first string in each is the name of a query.
#[derive(Debug, Clone)]
pub enum Atom {
    Term(Condition),
    IsSet(String),
    HasName(String, String),
    HasNumber(String, Operand),
    Within(String, String),
    Unique(String),
    PowerOfTwo(String),
    Compare(String, Relation, Operand),
    Count(String, Relation, Operand),
    /// The device reports an extension with at least this version.
    ExtensionVersion(String, Packed),
}

#[derive(Debug, Clone, Copy)]
pub enum Relation {
    AtLeast,
    AtMost,
    Equal,
}

#[derive(Debug, Clone)]
pub enum Operand {
    Literal(u64),
    /// A query's value over a divisor.
    Query(String, u64),
}

/// Reads sentences, in which `it` stands for the query `subject`.
#[derive(Clone, Copy)]
pub struct Parser<'a> {
    pub terms: &'a Terms,
    pub subject: Option<&'a str>,
}

impl Parser<'_> {
    pub fn rule(self, text: &str) -> Result<Rule, String> {
        let (when, rest) = match text.strip_prefix("if ") {
            Some(rest) => {
                let (when, rest) =
                    rest.split_once(" then ").ok_or_else(|| format!("{text:?} has no `then`"))?;
                (Some(self.condition(when)?), rest)
            }
            None => (None, text),
        };
        let (claim, mirror) =
            rest.split_once(" iff ").map_or((rest, None), |(claim, mirror)| (claim, Some(mirror)));
        let mirror = mirror.map(|mirror| self.condition(mirror)).transpose()?;
        Ok(Rule { when, claim: self.condition(claim)?, mirror })
    }

    /// The rule that the subject is zero where `support` does not hold.
    pub fn zero_unless(self, support: Condition) -> Result<Rule, String> {
        let text = if support.text.contains(' ') {
            format!("not ({})", support.text)
        } else {
            format!("not {}", support.text)
        };
        let when =
            Condition { text, alternatives: vec![vec![Clause { negated: true, atom: Atom::Term(support) }]] };
        Ok(Rule { when: Some(when), claim: self.condition("it == 0")?, mirror: None })
    }

    pub fn condition(self, text: &str) -> Result<Condition, String> {
        let alternative = |text: &str| match text {
            "always" => Ok(Vec::new()),
            _ => text.split(" and ").map(|clause| self.clause(clause)).collect(),
        };
        let alternatives = text.split(" or ").map(alternative).collect::<Result<_, _>>()?;
        Ok(Condition { text: text.to_owned(), alternatives })
    }

    fn clause(self, text: &str) -> Result<Clause, String> {
        let words: Vec<_> = text.split(' ').collect();
        let (negated, atom) = match words[..] {
            ["not", ref rest @ ..] => (true, self.atom(rest)),
            [query, "lacks", name] => (true, self.atom(&[query, "has", name])),
            _ => (false, self.atom(&words)),
        };
        Ok(Clause { negated, atom: atom.ok_or_else(|| format!("cannot read {text:?}"))? })
    }

    fn atom(self, words: &[&str]) -> Option<Atom> {
        let is_extension = |word: &str| word.starts_with("cl_") || word.starts_with("cles_");
        let has = |query: &str, name: &str| Atom::HasName(query.to_owned(), name.to_owned());
        let since = |query: &str, word: &str| {
            let version = Packed::parse(word.strip_suffix('+')?)?;
            Some(Atom::Compare(query.to_owned(), Relation::AtLeast, Operand::Literal(version.rank())))
        };
        Some(match *words {
            [term] if self.terms.contains_key(term) => Atom::Term(self.terms[term].clone()),
            [name] if is_extension(name) => has(EXTENSIONS, name),
            [name] if name.starts_with("__opencl_c_") => has("CL_DEVICE_OPENCL_C_FEATURES", name),
            [version] if version.ends_with('+') => since("CL_DEVICE_VERSION", version)?,
            [query] => Atom::IsSet(self.query(query)?),
            ["platform", name] if is_extension(name) => has("CL_PLATFORM_EXTENSIONS", name),
            ["platform", version] => since("CL_PLATFORM_VERSION", version)?,
            [name, ">=", version] if is_extension(name) => {
                Atom::ExtensionVersion(name.to_owned(), Packed::parse(version)?)
            }
            [query, "has", what] => match self.operand(&[what]) {
                // A query's name looks like a constant's. Only versions are looked up by number.
                Some(operand) if what.ends_with("_VERSION") || Packed::parse(what).is_some() => {
                    Atom::HasNumber(self.query(query)?, operand)
                }
                _ => has(&self.query(query)?, what),
            },
            [part, "within", whole] => Atom::Within(self.query(part)?, self.query(whole)?),
            [query, "is", "unique"] => Atom::Unique(self.query(query)?),
            [query, "is", "a", "power", "of", "two"] => Atom::PowerOfTwo(self.query(query)?),
            ["count", query, sign, ref rest @ ..] => {
                Atom::Count(self.query(query)?, relation(sign)?, self.operand(rest)?)
            }
            [query, sign, ref rest @ ..] => {
                Atom::Compare(self.query(query)?, relation(sign)?, self.operand(rest)?)
            }
            [] => return None,
        })
    }

    fn query(self, word: &str) -> Option<String> {
        if word == "it" { self.subject } else { word.starts_with("CL_").then_some(word) }.map(str::to_owned)
    }

    fn operand(self, words: &[&str]) -> Option<Operand> {
        match *words {
            [query, "/", divisor] => {
                Some(Operand::Query(self.query(query)?, divisor.parse().ok().filter(|&by| by > 0)?))
            }
            [word] => {
                let hex = || u64::from_str_radix(word.strip_prefix("0x")?, 16).ok();
                let literal =
                    word.parse().ok().or_else(hex).or_else(|| Packed::parse(word).map(Packed::rank));
                literal.map(Operand::Literal).or_else(|| Some(Operand::Query(self.query(word)?, 1)))
            }
            _ => None,
        }
    }
}

fn relation(sign: &str) -> Option<Relation> {
    match sign {
        ">=" => Some(Relation::AtLeast),
        "<=" => Some(Relation::AtMost),
        "==" => Some(Relation::Equal),
        _ => None,
    }
}

impl Relation {
    pub fn holds(self, left: u64, right: u64) -> bool {
        match self {
            Self::AtLeast => left >= right,
            Self::AtMost => left <= right,
            Self::Equal => left == right,
        }
    }
}

impl Rule {
    pub fn conditions(&self) -> impl Iterator<Item = &Condition> {
        self.when.iter().chain([&self.claim]).chain(&self.mirror)
    }
}

impl Condition {
    pub fn atoms(&self) -> impl Iterator<Item = &Atom> {
        self.alternatives.iter().flatten().map(|clause| &clause.atom)
    }
}

impl Atom {
    /// The queries that it reads.
    pub fn queries(&self) -> Vec<&str> {
        match self {
            Self::Term(term) => term.atoms().flat_map(Self::queries).collect(),
            Self::ExtensionVersion(..) => vec!["CL_DEVICE_EXTENSIONS_WITH_VERSION"],
            Self::Within(first, second)
            | Self::HasNumber(first, Operand::Query(second, _))
            | Self::Compare(first, _, Operand::Query(second, _))
            | Self::Count(first, _, Operand::Query(second, _)) => vec![first, second],
            Self::IsSet(query)
            | Self::HasName(query, _)
            | Self::HasNumber(query, _)
            | Self::Unique(query)
            | Self::PowerOfTwo(query)
            | Self::Compare(query, ..)
            | Self::Count(query, ..) => vec![query],
        }
    }
}
