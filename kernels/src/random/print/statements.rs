//! Statements, as lines.

use super::{Printer, REPORT, indented, numbered};
use clproof_reference::execution::collective::Collective;
use clproof_reference::program::*;

fn lower(name: impl std::fmt::Debug) -> String {
    format!("{name:?}").to_lowercase()
}

/// `head { lines }`, or `head line` for one that can stand without braces.
fn compound(head: String, lines: Vec<String>) -> Vec<String> {
    let is_plain = |line: &str| {
        line.matches(';').count() == 1
            && line.ends_with(';')
            && !line.starts_with("if (")
            && !line.ends_with(":;")
    };
    match &lines[..] {
        [] => vec![format!("{head} {{}}")],
        [line] if is_plain(line) => vec![format!("{head} {line}")],
        _ => braced(head, lines, "}".to_owned()),
    }
}

fn braced(head: String, lines: Vec<String>, tail: String) -> Vec<String> {
    [format!("{head} {{")].into_iter().chain(indented(lines)).chain([tail]).collect()
}

impl Printer<'_> {
    /// `advance` is what a `continue` must do first, in a loop whose header does not.
    pub(super) fn block(&self, block: &[Statement], advance: Option<&str>) -> Vec<String> {
        block.iter().flat_map(|statement| self.statement(statement, advance)).collect()
    }

    fn label(&self, id: usize) -> String {
        numbered("label", &self.labels, &id)
    }

    fn statement(&self, Statement { id, action }: &Statement, advance: Option<&str>) -> Vec<String> {
        let line = match action {
            Action::Assign(place, operation, value) => self.assignment(place, *operation, value),
            Action::Copy(to, from) => format!("{} = {}", self.place(to), self.place(from)),
            Action::Point(pointer, place) => match (&self.names[pointer], &place.steps[..]) {
                (name, [Step::Index(by)]) if place.variable == *pointer => {
                    format!("{name} += {}", self.expression(by))
                }
                (name, _) => format!("{name} = {}", self.address(place)),
            },
            Action::If(condition, then, otherwise) => {
                return self.branch(condition, then, otherwise, advance);
            }
            Action::Switch(value, arms) => {
                let arm = |(case, block): &(Option<i64>, Block)| {
                    let label = case.map_or_else(|| "default:".to_owned(), |case| format!("case {case}:"));
                    match self.block(block, advance) {
                        lines if lines.is_empty() => vec![label + ";"],
                        lines => [label].into_iter().chain(indented(lines)).collect(),
                    }
                };
                let head = format!("switch ({}) {{", self.expression(value));
                return [head].into_iter().chain(arms.iter().flat_map(arm)).chain(["}".to_owned()]).collect();
            }
            Action::Loop(own) => return self.repetition(*id, own, advance),
            Action::Labelled(block) => {
                let label = self.labels.contains(id).then(|| format!("{}:;", self.label(*id)));
                return self.block(block, advance).into_iter().chain(label).collect();
            }
            Action::Goto(label) => format!("goto {}", self.label(*label)),
            Action::Break => "break".to_owned(),
            Action::Continue => {
                return advance.into_iter().chain(["continue"]).map(|line| format!("{line};")).collect();
            }
            Action::Return(None) => "return".to_owned(),
            Action::Return(Some(value)) => format!("return {}", self.expression(value)),
            Action::Call { result, function, arguments } => {
                let argument = |argument: &Argument| match argument {
                    Argument::Value(value) => self.expression(value),
                    Argument::Copy(place) => self.place(place),
                    Argument::Address(place) => self.address(place),
                };
                let result =
                    result.as_ref().map_or_else(String::new, |place| format!("{} = ", self.place(place)));
                let arguments: Vec<_> = arguments.iter().map(argument).collect();
                format!("{result}{}({})", self.function_name(*function), arguments.join(", "))
            }
            Action::Barrier(Fence::Local) => "barrier(CLK_LOCAL_MEM_FENCE)".to_owned(),
            Action::Barrier(Fence::Global) => "barrier(CLK_GLOBAL_MEM_FENCE)".to_owned(),
            Action::Barrier(Fence::Both) => "barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)".to_owned(),
            Action::Atomic(operation, cell, operand) => match lower(operation).as_str() {
                name @ ("inc" | "dec") => format!("atomic_{name}({})", self.address(cell)),
                name => format!("atomic_{name}({}, {})", self.address(cell), self.expression(operand)),
            },
            Action::WorkGroup(result, function, operand) => {
                let (name, rest) = match function {
                    Collective::Reduce(operator) => (format!("reduce_{}", lower(operator)), String::new()),
                    Collective::Inclusive(operator) => {
                        (format!("scan_inclusive_{}", lower(operator)), String::new())
                    }
                    Collective::Exclusive(operator) => {
                        (format!("scan_exclusive_{}", lower(operator)), String::new())
                    }
                    _ => ("broadcast".to_owned(), ", 0".repeat(self.program.range.global.len())),
                };
                format!("{} = work_group_{name}({}{rest})", self.place(result), self.expression(operand))
            }
            Action::SubGroup(place, how, operand) => return self.sub_group(place, *how, operand),
            Action::Print => format!("printf(\"{REPORT}\\n\", (uint)get_global_id(0))"),
            Action::Spin => return vec!["for (;;) {}".to_owned()],
        };
        vec![line + ";"]
    }

    fn assignment(&self, place: &Place, operation: Option<Operation>, value: &Expression) -> String {
        let target = self.place(place);
        match operation {
            Some(step @ (Operation::Add | Operation::Subtract))
                if *value == Expression::int(1)
                    && !target.starts_with('*')
                    && self.program.vector_at(place).is_some_and(|of| !of.scalar.is_float()) =>
            {
                format!("{target}{}", step.name().repeat(2))
            }
            Some(operation) => format!("{target} {}= {}", operation.name(), self.expression(value)),
            None => format!("{target} = {}", self.assigned(value)),
        }
    }

    fn branch(
        &self,
        condition: &Expression,
        then: &Block,
        otherwise: &Block,
        advance: Option<&str>,
    ) -> Vec<String> {
        let mut lines = compound(format!("if ({})", self.expression(condition)), self.block(then, advance));
        let mut rest = self.block(otherwise, advance);
        match &otherwise[..] {
            [] => return lines,
            [Statement { action: Action::If(..), .. }] => rest[0].insert_str(0, "else "),
            _ => rest = compound("else".to_owned(), rest),
        }
        if let Some(brace) = lines.pop_if(|line| line == "}") {
            rest[0].insert_str(0, &format!("{brace} "));
        }
        [lines, rest].concat()
    }

    /// Whether a loop's header can declare its counter, since nothing outside the loop names it.
    pub(super) fn declares_counter(&self, own: &Loop) -> bool {
        let mut named = own.guard.iter().flat_map(Expression::variables).collect::<Vec<_>>();
        each_statement(&own.body, &mut |statement| named.extend(statement.action.variables()));
        let within = named.into_iter().filter(|&variable| variable == own.counter).count();
        matches!(own.form, Form::For | Form::Endless) && self.uses[own.counter] == within + 1
    }

    fn repetition(&self, id: usize, own: &Loop, outer: Option<&str>) -> Vec<String> {
        let counter = Place::whole(own.counter);
        let kind =
            if self.declares_counter(own) { self.declaration(own.counter)[0].clone() } else { String::new() };
        let start = format!("{kind}{}", self.assignment(&counter, None, &own.start));
        let (condition, advance) =
            (self.expression(&own.condition()), self.assignment(&counter, Some(own.advance), &own.step));
        let body = |advance| self.block(&own.body, advance);
        let lines = match own.form {
            Form::For => return compound(format!("for ({start}; {condition}; {advance})"), body(None)),
            Form::Endless => {
                let leave = vec![format!("if (!({condition})) break;")];
                return compound(format!("for ({start};; {advance})"), [leave, body(None)].concat());
            }
            Form::While => compound(
                format!("while ({condition})"),
                [body(Some(&advance)), vec![format!("{advance};")]].concat(),
            ),
            Form::Do => braced("do".to_owned(), body(None), format!("}} while ({advance}, {condition});")),
            Form::Goto => {
                let back = vec![format!("{advance};"), format!("if ({condition}) goto {};", self.label(id))];
                [vec![format!("{}:;", self.label(id))], body(outer), back].concat()
            }
        };
        [vec![start + ";"], lines].concat()
    }

    fn sub_group(&self, place: &Place, how: SubGroupUse, operand: &Expression) -> Vec<String> {
        let (target, value) = (self.place(place), self.expression(operand));
        vec![match how {
            SubGroupUse::Scans => {
                format!(
                    "{target} = sub_group_scan_inclusive_add({value}) - sub_group_scan_exclusive_add({value});"
                )
            }
            SubGroupUse::Broadcast => format!("{target} = sub_group_broadcast({value}, 0);"),
            SubGroupUse::Reduce(operation) => {
                let (name, of) =
                    (lower(operation), self.program.type_of(operand).expect("the operand has a type"));
                let publish = format!(
                    "if (get_sub_group_local_id() == 0) atomic_{name}({}, part);",
                    self.address(place)
                );
                format!("{{ {of} part = sub_group_reduce_{name}({value}); {publish} }}")
            }
        }]
    }
}
