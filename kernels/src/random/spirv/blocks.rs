//! The blocks of a function, and the phis where they join.

use std::collections::{BTreeMap, BTreeSet};

/// The name of the value that each variable has.
type Values = BTreeMap<usize, String>;

/// A block that has not begun, and the branches to it so far.
pub(super) struct Label {
    pub name: String,
    /// Each block that branches here, with the values at its end.
    edges: Vec<(String, Values)>,
}

/// The first block of a loop, whose phis wait for the branch back to it.
pub(super) struct Header {
    pub label: Label,
    /// The line and the result of each variable's phi.
    phis: Vec<(usize, usize, String)>,
}

#[derive(Default)]
pub(super) struct Body {
    lines: Vec<String>,
    /// The block that is being written, unless nothing leads here.
    block: Option<String>,
    values: Values,
    types: BTreeMap<usize, String>,
    names: usize,
}

impl Body {
    pub fn new() -> Self {
        Self { block: Some("entry".to_owned()), ..Self::default() }
    }

    pub fn text(&self) -> String {
        self.lines.join("\n")
    }

    pub fn is_reached(&self) -> bool {
        self.block.is_some()
    }

    fn name(&mut self, stem: &str) -> String {
        self.names += 1;
        format!("{stem}{}", self.names)
    }

    pub fn emit(&mut self, instruction: String) {
        self.lines.push(instruction);
    }

    /// Adds an instruction, and gives its result.
    pub fn compute(&mut self, instruction: String) -> String {
        let name = self.name("value");
        self.emit(format!("{name} = {instruction}"));
        name
    }

    pub fn declare(&mut self, variable: usize, of: String, value: String) {
        self.types.insert(variable, of);
        self.set(variable, value);
    }

    pub fn set(&mut self, variable: usize, value: String) {
        self.values.insert(variable, value);
    }

    pub fn get(&self, variable: usize) -> String {
        self.values[&variable].clone()
    }

    /// A variable that the program does not have, for a value that depends on the path.
    pub fn temporary(&mut self, of: String) -> usize {
        let variable = usize::MAX - self.types.len();
        self.types.insert(variable, of);
        variable
    }

    /// The value of a temporary, which ends here.
    pub fn take(&mut self, variable: usize) -> String {
        self.values.remove(&variable).expect("each path has set it")
    }

    pub fn label(&mut self) -> Label {
        Label { name: self.name("block"), edges: Vec::new() }
    }

    /// Ends the block with an instruction that names these labels.
    pub fn end<'l>(&mut self, instruction: String, labels: impl IntoIterator<Item = &'l mut Label>) {
        let Some(block) = self.block.take() else { return };
        self.emit(instruction);
        labels.into_iter().for_each(|label| label.edges.push((block.clone(), self.values.clone())));
    }

    pub fn jump(&mut self, to: &mut Label) {
        self.end(format!("OpBranch {}", to.name), [to]);
    }

    /// Ends the block with a branch to the first label where the condition holds, and to the second elsewhere.
    pub fn branch(&mut self, condition: &str, labels: [&mut Label; 2]) {
        self.end(format!("OpBranchConditional {condition} {} {}", labels[0].name, labels[1].name), labels);
    }

    /// The same with two new labels.
    pub fn split(&mut self, condition: &str) -> [Label; 2] {
        let mut labels = [self.label(), self.label()];
        self.branch(condition, labels.each_mut());
        labels
    }

    fn phi(&self, variable: usize, label: &Label) -> String {
        let pairs = label.edges.iter().map(|(block, values)| format!(" {} {block}", values[&variable]));
        format!("OpPhi {}{}", self.types[&variable], String::from_iter(pairs))
    }

    /// Goes on in a label's block, which the present one falls into. It is left out if nothing branches to it.
    pub fn begin(&mut self, mut label: Label) {
        self.jump(&mut label);
        let Some((_, first)) = label.edges.first() else { return };
        self.emit(format!("{}:", label.name));
        (self.block, self.values) = (Some(label.name.clone()), first.clone());
        for (&variable, value) in first {
            if label.edges.iter().any(|(_, values)| values[&variable] != *value) {
                let joined = self.compute(self.phi(variable, &label));
                self.set(variable, joined);
            }
        }
    }

    /// Goes on in the first block of a loop that may change these variables.
    pub fn begin_loop(&mut self, changed: &BTreeSet<usize>) -> Header {
        let mut label = self.label();
        self.jump(&mut label);
        self.emit(format!("{}:", label.name));
        self.block = Some(label.name.clone());
        let mut phis = Vec::new();
        for &variable in changed {
            if self.values.contains_key(&variable) {
                let name = self.name("value");
                self.set(variable, name.clone());
                phis.push((variable, self.lines.len(), name));
                self.emit(String::new());
            }
        }
        Header { label, phis }
    }

    /// Writes a loop's phis, once every branch back to its header is known.
    pub fn end_loop(&mut self, Header { label, phis }: Header) {
        for (variable, line, name) in phis {
            self.lines[line] = format!("{name} = {}", self.phi(variable, &label));
        }
    }
}
