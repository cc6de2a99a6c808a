//! A test's objects and steps, and what is compared where it expects no values.

use super::data::{ADDRESS_KEYS, DataReader, Role, count, fit_all, tolerance};
use super::object::{Declared, KINDS, ObjectReader, object_keys};
use super::structure::{STRUCT_KEYS, Structure};
use super::whole_number;
use crate::engine::NdRange;
use crate::engine::model::{Argument, Case, Dispatch, Given, Step};
use crate::engine::object::{Contents, Object, ObjectKind};
use crate::engine::values::{Part, Values};
use crate::formats::{Mistake, digest, parse_type, place};
use crate::text::tree::{Field, Fields, Node, Shape};
use crate::text::typed_file::folded;
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

pub(super) const LAUNCH_KEYS: [&str; 7] =
    ["kernel", "program", "global", "local", "offset", "args", "printf"];
pub(super) const CASE_KEYS: [&str; 3] = ["objects", "steps", "reference"];
pub(super) const WRITE_KEYS: [&str; 2] = ["write", "data"];
pub(super) const VALUE_KEYS: [&str; 2] = ["type", "value"];
pub(super) const LOCAL_KEYS: [&str; 2] = ["local", "count"];
/// The most objects in a test, and the most steps.
const MAX_OBJECTS: usize = 10_000;
const MAX_STEPS: usize = 10_000;

struct CaseReader<'a> {
    data: &'a DataReader<'a>,
    /// The test's own keys, from which a launch takes those that it does not give.
    test: &'a Fields,
    /// The names in `programs`.
    programs: &'a [String],
    case: Case,
    /// For each object, the parts to compare if the test expects no values.
    compared: Vec<Vec<Part>>,
    /// The test's own `args`, once read: the launches that take them share their objects.
    shared_arguments: Option<Vec<Argument>>,
    launches: u64,
    /// How often each object has been written.
    writes: HashMap<usize, u64>,
}

/// The test's case, unless it has no launch and must only build.
pub(super) fn read(
    path: &Path,
    test: &Fields,
    programs: &[String],
    seed: u64,
) -> Result<Option<Case>, Mistake> {
    if !LAUNCH_KEYS.iter().any(|key| test.get(key).is_some())
        && CASE_KEYS.iter().all(|key| test.entry(key).is_none())
    {
        return Ok(None);
    }
    let mut named =
        test.get("objects").map(Node::fields).transpose()?.map(|it| it.entries).unwrap_or_default();
    // Parents come first, wherever they stand in the file.
    named.sort_by_cached_key(|entry| {
        entry.value.fields().is_ok_and(|fields| fields.entry("sub_buffer").is_some())
    });
    let data = DataReader {
        path,
        tolerance: test.get("tolerance").map(tolerance).transpose()?.unwrap_or_default(),
        seed,
        names: named.iter().enumerate().map(|(index, entry)| (entry.key.clone(), index)).collect(),
        addresses: Default::default(),
    };
    let line = test.entry("steps").or(test.entry("args")).map_or(test.line, |entry| entry.line);
    let case = Case { place: place(path, line), ..Case::default() };
    let mut reader = CaseReader {
        data: &data,
        test,
        programs,
        case,
        compared: Vec::new(),
        shared_arguments: None,
        launches: 0,
        writes: HashMap::new(),
    };
    reader.read(&named)?;
    Ok(Some(reader.case))
}

impl CaseReader<'_> {
    fn read(&mut self, named: &[Field]) -> Result<(), Mistake> {
        let items =
            self.test.get("global").map(|_| read_range(self.test)).transpose()?.map(|(_, items)| items);
        for Field { key, value, .. } in named {
            self.add(key, value, items, digest(key))?;
        }
        self.case.steps = match (self.test.entry("steps"), self.test.entry("printf")) {
            (Some(_), Some(printf)) => {
                return Err(Mistake::new(printf.line, "give `printf` in the step that prints"));
            }
            (Some(steps), None) => self.steps(steps)?,
            (None, _) if LAUNCH_KEYS.iter().all(|key| self.test.get(key).is_none()) => {
                return Err(Mistake::new(
                    self.test.line,
                    "nothing is launched: give `steps`, or `global` and `args`",
                ));
            }
            (None, _) => vec![Step::Launch(self.launch(self.test, false)?)],
        };
        if let Some(reference) = self.test.entry("reference") {
            // The same steps get the same random numbers there.
            (self.launches, self.writes) = Default::default();
            self.case.reference = self.steps(reference)?;
        }
        for &(line, object, offset) in self.data.addresses.borrow().iter() {
            self.check_pointer(object, offset).map_err(|cause| Mistake::new(line, cause))?;
        }
        self.check_expectations(named)?;
        self.choose_compared()
    }

    fn add(&mut self, name: &str, node: &Node, items: Option<usize>, stream: u64) -> Result<Given, Mistake> {
        if self.case.objects.len() == MAX_OBJECTS {
            return Err(node.mistake(format!("the test has more than {MAX_OBJECTS} objects")));
        }
        let reader = ObjectReader { data: self.data, earlier: &self.case.objects, items, stream };
        let Declared { object, compared } = reader.read(node)?;
        self.compared.push(compared);
        let given = self.case.add(object.named(name));
        self.case.check_size().map(|()| given).map_err(|cause| node.mistake(cause))
    }

    fn steps(&mut self, list: &Field) -> Result<Vec<Step>, Mistake> {
        let nodes = if matches!(list.value.shape, Shape::Empty) { &[] } else { list.value.items() };
        if nodes.len() > MAX_STEPS {
            return Err(Mistake::new(list.line, format!("`{}` has more than {MAX_STEPS} steps", list.key)));
        }
        let steps = nodes.iter().map(|node| self.step(node)).collect::<Result<Vec<_>, _>>()?;
        match steps.iter().find_map(Step::dispatch) {
            Some(_) => Ok(steps),
            None => Err(Mistake::new(list.line, format!("`{}` launches no kernel", list.key))),
        }
    }

    /// A step that is only a name launches that kernel, with the test's own sizes and arguments.
    fn step(&mut self, node: &Node) -> Result<Step, Mistake> {
        let named = || Fields {
            line: node.line,
            entries: vec![Field { key: "kernel".into(), line: node.line, value: node.clone() }],
        };
        let mut fields = if node.text().is_ok() { named() } else { node.fields()? };
        if fields.entry("write").is_some() {
            return self.write(&fields.only(&WRITE_KEYS)?);
        }
        fields = fields.only(&[&LAUNCH_KEYS[..], &["write"]].concat())?;
        let (has_range, has_arguments) = (fields.entry("global").is_some(), fields.entry("args").is_some());
        let is_inherited = |key: &&str| match *key {
            "printf" => false,
            "local" | "offset" if has_range => false,
            key => fields.entry(key).is_none(),
        };
        let inherited: Vec<_> = LAUNCH_KEYS
            .into_iter()
            .filter(is_inherited)
            .filter_map(|key| self.test.entry(key))
            .cloned()
            .collect();
        fields.entries.extend(inherited);
        self.launch(&fields, has_arguments).map(Step::Launch)
    }

    fn write(&mut self, fields: &Fields) -> Result<Step, Mistake> {
        let name = fields.require("write")?;
        let index = self.data.object(name)?;
        let object @ Object { contents, .. } = &self.case.objects[index];
        if !object.has_elements() {
            return Err(name.mistake(format!("the host cannot write to {:?}", name.text()?)));
        }
        let writes = self.writes.entry(index).and_modify(|writes| *writes += 1).or_default();
        let stream = digest(&format!("{} {writes}", object.name));
        let drafts = self.data.drafts(contents.of, Some(fields.require("data")?), Role::Data, stream)?;
        Ok(Step::Write(index, fit_all(drafts, contents.size())?))
    }

    fn launch(&mut self, fields: &Fields, has_own_arguments: bool) -> Result<Dispatch, Mistake> {
        let (range, items) = read_range(fields)?;
        let mut dispatch = Dispatch::new(fields.read("kernel", |name| Ok(name.trim().to_owned()))?, range);
        let own_line = fields
            .entry("args")
            .filter(|_| has_own_arguments || fields.line == self.test.line)
            .or(fields.entry("printf"));
        dispatch.place = place(self.data.path, own_line.map_or(fields.line, |entry| entry.line));
        dispatch.printf = fields.read("printf", |text| Ok(text.to_owned()))?;
        dispatch.source = fields.read("program", |name| self.program(name))?.unwrap_or(0);
        dispatch.arguments = match self.shared_arguments.clone().filter(|_| !has_own_arguments) {
            Some(arguments) => arguments,
            None => {
                let nodes = fields.get("args").map(Node::items).unwrap_or_default();
                let streams = self.launches << 32..;
                nodes
                    .iter()
                    .zip(streams)
                    .map(|(node, stream)| self.argument(node, items, stream))
                    .collect::<Result<_, _>>()?
            }
        };
        if !has_own_arguments {
            self.shared_arguments = Some(dispatch.arguments.clone());
        }
        self.launches += 1;
        Ok(dispatch)
    }

    /// The index of a program's source. The test's own is the first.
    fn program(&self, name: &str) -> Result<usize, String> {
        let found = self.programs.iter().position(|own| *own == folded(name));
        found.map(|at| at + 1).ok_or(format!("`programs` has no {name:?}"))
    }

    fn argument(&mut self, node: &Node, items: usize, stream: u64) -> Result<Argument, Mistake> {
        let place = place(self.data.path, node.line);
        if node.text().is_ok() {
            return Ok(Argument {
                place,
                given: Given::Object { index: self.data.object(node)?, offset: 0 },
            });
        }
        let mut keys = [&object_keys()[..], &VALUE_KEYS, &STRUCT_KEYS, &ADDRESS_KEYS, &["local"]].concat();
        keys.sort_unstable();
        let fields = node.fields()?.only(&keys)?;
        let kinds = [&["type", "struct", "local", "object"][..], &KINDS].concat();
        let (kind, content) = fields.one_of(&kinds).map(|(kind, node)| (kind, node.clone()))?;
        let given = match kind {
            "type" => {
                let typed = content.read(parse_type)?;
                Given::Value(self.data.value(typed, fields.only(&VALUE_KEYS)?.require("value")?, stream)?)
            }
            "struct" => Given::Value(
                Structure::read(&fields.only(&STRUCT_KEYS)?, &["value"])?.value(self.data, stream)?,
            ),
            "local" => {
                let (of, typing) = content.read(parse_type)?;
                Given::Local(Contents {
                    typing,
                    ..Contents::new(of, count(of, fields.only(&LOCAL_KEYS)?.require("count")?)?)
                })
            }
            "object" => {
                let offset =
                    fields.only(&ADDRESS_KEYS)?.get("byte").map_or(Ok(0), |node| whole_number(node, 0))?;
                let index = self.data.object(&content)?;
                if offset > 0 {
                    self.check_pointer(index, offset).map_err(|cause| node.mistake(cause))?;
                }
                Given::Object { index, offset }
            }
            "buffer" if fields.get("data").is_some_and(|data| data.is("null")) => {
                content.read(parse_type)?;
                if fields.only(&["buffer", "data", "svm"])?.get("svm").is_some() {
                    Given::NullShared
                } else {
                    Given::Null
                }
            }
            _ => self.add("", node, Some(items), stream)?,
        };
        if matches!(&given, Given::Value(value) if value.data.iter().any(|part| part.target().is_some())) {
            return Err(node.mistake("a value cannot hold an address; give the object itself"));
        }
        Ok(Argument { place, given })
    }

    fn check_pointer(&self, index: usize, offset: usize) -> Result<(), String> {
        let Object { name, kind, contents, .. } = &self.case.objects[index];
        match kind {
            ObjectKind::Shared(_) if offset <= contents.size() => Ok(()),
            ObjectKind::Shared(_) => {
                Err(format!("byte {offset} is past the end of {name}, which has {}", contents.size()))
            }
            _ => Err(format!("only shared memory has addresses; give {name} the key `svm`")),
        }
    }

    /// Marks the objects to compare: with a reference, those that both it and the test use, and
    /// without one, all if nothing else is expected.
    fn choose_compared(&mut self) -> Result<(), Mistake> {
        let case = &self.case;
        let expects_nothing = case.expectations().all(|(_, part)| part.values == Values::any())
            && case.dispatches().all(|dispatch| dispatch.printf.is_none());
        let chosen = match case.reference.is_empty() {
            true => (0..case.objects.len()).filter(|_| expects_nothing).collect(),
            false => &self.reached(&case.steps) & &self.reached(&case.reference),
        };
        for index in chosen {
            let expect = &mut self.case.objects[index].contents.expect;
            // A member of a struct is compared unless it has expected values of its own.
            let is_open =
                |part: &&Part| expect.iter().all(|own| own.member.is_some() && own.start != part.start);
            let open: Vec<_> = self.compared[index].iter().filter(is_open).cloned().collect();
            expect.extend(open);
        }
        match self.test.entry("reference") {
            Some(reference) => self.check_reference().map_err(|cause| Mistake::new(reference.line, cause)),
            None => Ok(()),
        }
    }

    /// The objects whose bytes the launches among `steps` can reach, as arguments or through stored pointers.
    fn reached(&self, steps: &[Step]) -> BTreeSet<usize> {
        let arguments =
            steps.iter().filter_map(Step::dispatch).flat_map(Dispatch::objects).map(|(_, index)| index);
        let pointed_at =
            self.data.addresses.borrow().iter().map(|&(_, object, _)| object).collect::<Vec<_>>();
        arguments.chain(pointed_at).map(|index| self.case.storage_of(index).0).collect()
    }

    /// Expected values that no kernel can affect would be checked in vain, or not at all.
    fn check_expectations(&self, named: &[Field]) -> Result<(), Mistake> {
        let reached = self.reached(&self.case.steps);
        let is_idle = |&(index, part): &(usize, &Part)| {
            part.values != Values::any() && !reached.contains(&self.case.storage_of(index).0)
        };
        if let Some((index, _)) = self.case.expectations().find(is_idle) {
            let line =
                named.get(index).or(self.test.entry("reference")).map_or(self.test.line, |entry| entry.line);
            return Err(Mistake::new(
                line,
                "this has an `expect` for an object that none of the test's own launches takes",
            ));
        }
        let expects = |node: &Node| node.fields().is_ok_and(|fields| fields.get("expect").is_some());
        let unused = self.test.get("args").filter(|_| self.shared_arguments.is_none());
        match unused.and_then(|arguments| arguments.items().iter().find(|node| expects(node))) {
            Some(node) => {
                Err(node.mistake("this `expect` is never checked, since every step gives its own `args`"))
            }
            None => Ok(()),
        }
    }

    fn check_reference(&self) -> Result<(), String> {
        let Case { objects, steps, reference, .. } = &self.case;
        let written = |steps: &[Step]| -> BTreeSet<usize> {
            let target = |step: &Step| {
                if let Step::Write(index, _) = step { Some(self.case.storage_of(*index).0) } else { None }
            };
            steps.iter().filter_map(target).collect()
        };
        let launches = |steps: &[Step]| {
            let essence = |Dispatch { source, kernel, range, arguments, .. }: &Dispatch| {
                (
                    *source,
                    kernel.clone(),
                    range.clone(),
                    Vec::from_iter(arguments.iter().map(|it| it.given.clone())),
                )
            };
            Vec::from_iter(steps.iter().filter_map(Step::dispatch).map(essence))
        };
        if let Some(&index) = (&(&written(steps) - &written(reference)) & &self.reached(reference)).first() {
            Err(format!(
                "the reference starts on fresh objects, so it needs its own `write` of {}",
                objects[index].name
            ))
        } else if !self.case.compares() {
            Err("nothing is compared with the reference: it and the test must share an object that has no `expect`".into())
        } else if launches(steps) == launches(reference) {
            Err("the reference makes the same launches as the test; give it another `kernel` or `program`"
                .into())
        } else {
            Ok(())
        }
    }
}

/// With the number of its work-items.
fn read_range(fields: &Fields) -> Result<(NdRange, usize), Mistake> {
    let dimensions = fields.require("global")?.items().len();
    let sizes = |key: &str, least| {
        let read = |node: &Node| match node.items().len() {
            0 | 4.. => Err(node.mistake(format!("`{key}` takes one to three numbers"))),
            count if count != dimensions => {
                Err(node.mistake(format!("`{key}` needs as many numbers as `global`")))
            }
            _ => node.items().iter().map(|item| whole_number(item, least)).collect::<Result<Vec<_>, _>>(),
        };
        fields.get(key).map(read).transpose()
    };
    let range = NdRange {
        global: sizes("global", 1)?.unwrap_or_default(),
        local: sizes("local", 1)?,
        offset: sizes("offset", 0)?,
    };
    let line = fields.entry("global").map_or(fields.line, |entry| entry.line);
    let items = Dispatch::new(None, range.clone()).items().map_err(|cause| Mistake::new(line, cause))?;
    Ok((range, items))
}
