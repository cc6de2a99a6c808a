//! Atomic functions and fences that order less than they must. Most are wrong built-ins.

use crate::rules::Table;
use crate::syntax::{Code, Kind, Span, Statement};

/// Keeps two stores far enough apart for another core to come between them.
const PAUSE: &str = "for (volatile int seeded_pause = 0; seeded_pause < 200; seeded_pause++) {}";

pub fn add(t: &mut Table) {
    t.add_built_ins(include_str!("built_ins/memory_model.cl"));
    t.add("release_store_overtakes_a_store").rewrite("", |code| {
        let mut done = 0;
        for store in code.starting("atomic_store_explicit") {
            let Some(earlier) = overtaken(code, store).filter(|it| it.span.start >= done) else { continue };
            let Some(order) = argument(code, store, 2).map(|span| code.text(span)) else { continue };
            let (first, second) = (code.text(earlier.span.clone()), code.text(store.span.clone()));
            // A comparison of the name with itself would draw a warning.
            let swapped =
                format!("if (({order}) - memory_order_release == 0) {{ {second} {PAUSE} {first} }}");
            code.wrap(earlier.span.start..store.span.end, format!("{swapped} else {{"), "}");
            done = store.span.end;
        }
    });
}

/// An argument of the call that a statement is.
fn argument(code: &Code, call: &Statement, index: usize) -> Option<Span> {
    let all = code.inside(call.span.start + 1);
    let end = |start| code.find(start..all.end, &[","]).unwrap_or(all.end);
    let start = (0..index).fold(all.start, |start, _| end(start) + 1);
    (start < all.end).then(|| start..end(start))
}

/// The store, or the loop of stores, just ahead of `store` in its block, unless `store` reads what that writes.
fn overtaken<'a>(code: &'a Code, store: &Statement) -> Option<&'a Statement> {
    // Of the statements that end there, the outermost starts first.
    let earlier = code.statements.iter().find(|it| it.span.end == store.span.start)?;
    let value = argument(code, store, 1)?;
    let is_free = |it: &Statement| {
        target(code, it).is_some_and(|name| !code.has(value.clone(), &[name]))
            && code.text(it.span.clone()).matches("atom").count()
                == usize::from(code.at(it.span.start) == "atomic_store_explicit")
    };
    let mut parts = code.of_kind(Kind::Simple).filter(|it| earlier.span.contains(&it.span.start)).peekable();
    let is_plain = matches!(earlier.kind, Kind::Simple | Kind::For) && !code.has_effect(value.clone());
    (is_plain && parts.peek().is_some() && parts.all(is_free)).then_some(earlier)
}

/// The name of the pointer through which a statement stores.
fn target<'a>(code: &Code<'a>, statement: &Statement) -> Option<&'a str> {
    let start = statement.span.start;
    let place = if code.at(start) == "atomic_store_explicit" {
        argument(code, statement, 0)
    } else {
        let is_indirect = code.at(start) == "*" || matches!(code.at(start + 1), "[" | "->");
        code.find(statement.span.clone(), &["="]).filter(|_| is_indirect).map(|sign| start..sign)
    };
    place?.find(|&i| code.is_name(i)).map(|i| code.at(i))
}
