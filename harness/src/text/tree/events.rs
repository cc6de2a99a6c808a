//! The two scanners of YAML, as one stream of events.

use super::{Style, libyaml, too_deep};
use crate::text::typed_file::Mistake;

/// The two scanners accept different corners of YAML, and stored files may use them. So each format keeps the
/// one that its first version had.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Syntax {
    /// YAML 1.2, as saphyr reads it.
    Tests,
    /// What libyaml reads, which need not indent the later lines within brackets or quotes.
    Settings,
}

/// The name of an anchor, where a node has one.
type Anchor = Option<String>;

pub(super) enum Event {
    Scalar(String, Style, Anchor),
    List(Anchor),
    Map(Anchor),
    /// Of a list or a map.
    End,
    Alias(String),
}

/// Each with its line.
pub(super) type Events<'a> = dyn Iterator<Item = Result<(Event, usize), Mistake>> + 'a;

impl Syntax {
    pub(super) fn scan<T>(self, text: &str, read: impl FnOnce(&mut Events<'_>) -> T) -> T {
        let not_yaml = |line: usize, cause: &str| {
            let has_odd_space = text.lines().take(line).any(|line| line.contains('\u{a0}'));
            let hint = if has_odd_space { "; there is a non-breaking space here or above" } else { "" };
            Mistake::new(line, format!("not YAML: {cause}{hint}"))
        };
        match self {
            Self::Tests => {
                read(&mut saphyr_parser::Parser::new_from_str(text).filter_map(|item| match item {
                    Ok((event, span)) => Some(Ok((of_saphyr(event)?, span.start.line()))),
                    Err(error) if error.info().contains("recursion") => {
                        Some(Err(too_deep(error.marker().line())))
                    }
                    Err(error) => Some(Err(not_yaml(error.marker().line(), error.info()))),
                }))
            }
            Self::Settings => read(&mut libyaml::Parser::new(text).map(|item| {
                let with_control = || text.lines().take_while(|own| !has_control(own)).count() + 1;
                item.map_err(|(cause, line)| not_yaml(line.unwrap_or_else(with_control), &cause))
            })),
        }
    }
}

fn has_control(line: &str) -> bool {
    line.contains(|own: char| own.is_control() && own != '\t')
}

fn of_saphyr(event: saphyr_parser::Event<'_>) -> Option<Event> {
    use saphyr_parser::{Event as Own, ScalarStyle};
    let named = |anchor: usize| (anchor != 0).then(|| anchor.to_string());
    Some(match event {
        Own::Scalar(text, ScalarStyle::Plain, anchor, _) if text == "~" => {
            Event::Scalar(String::new(), Style::Plain, named(anchor))
        }
        Own::Scalar(text, style, anchor, _) => {
            let style = match style {
                ScalarStyle::Plain => Style::Plain,
                ScalarStyle::Literal | ScalarStyle::Folded => Style::Block,
                _ => Style::Quoted,
            };
            Event::Scalar(text.into(), style, named(anchor))
        }
        Own::SequenceStart(anchor, _) => Event::List(named(anchor)),
        Own::MappingStart(anchor, _) => Event::Map(named(anchor)),
        Own::SequenceEnd | Own::MappingEnd => Event::End,
        Own::Alias(anchor) => Event::Alias(anchor.to_string()),
        _ => return None,
    })
}
