//! A reproducer, written as YAML that reads back the same.

use super::FORMAT;
use super::object::ACCESSES;
use crate::cl::code_name;
use crate::device::ImageType;
use crate::engine::model::{Case, Dispatch, Given, KernelTest, Step};
use crate::engine::number::show;
use crate::engine::object::{Contents, Object, ObjectKind};
use crate::engine::source::Code;
use crate::engine::tolerance::show_spans;
use crate::engine::values::{Part, Values};
use crate::engine::{NdRange, Scalar, Sharing, Source};
use crate::formats::sampler::{ADDRESSING, FILTERS};
use crate::formats::{identifiers, name_of};
use clproof_reference::images::Format;
use opencl_sys::CL_MEM_READ_WRITE;

/// Keys with their values, a line each.
type Lines = Vec<String>;

/// JSON's strings are YAML's too.
fn quoted(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn list<T>(items: impl IntoIterator<Item = T>, show: impl Fn(T) -> String) -> String {
    format!("[{}]", items.into_iter().map(show).collect::<Vec<_>>().join(", "))
}

/// `lines` as the value of a key.
fn under(key: &str, lines: Lines) -> Lines {
    if lines.is_empty() {
        return vec![format!("{key}: []")];
    }
    let indented = lines.into_iter().map(|line| if line.is_empty() { line } else { format!("  {line}") });
    [format!("{key}:")].into_iter().chain(indented).collect()
}

/// `lines` as an item of a list.
fn item(lines: Lines) -> Lines {
    lines
        .into_iter()
        .enumerate()
        .map(|(at, line)| format!("{} {line}", if at == 0 { '-' } else { ' ' }))
        .collect()
}

/// The test must have at most one case, with no reference and no struct. `file_of` names the file of a
/// program, by its index. One in OpenCL C need have none.
pub(crate) fn write(test: &KernelTest, file_of: &dyn Fn(usize) -> Option<String>) -> String {
    let mut lines = vec![format!("version: {FORMAT}")];
    lines.extend(test.recorded_on.iter().map(|origin| format!("recorded_on: {}", quoted(origin))));
    lines.extend(
        (!test.needs.is_empty()).then(|| format!("needs: {}", list(&test.needs, ToString::to_string))),
    );
    lines.extend(test.timeout.map(|timeout| format!("timeout: {}", timeout.as_secs_f64())));
    let allowed = list(&test.allowed_errors, |&code| code_name(code));
    lines.extend((!test.allowed_errors.is_empty()).then(|| format!("allow_error: {allowed}")));
    lines.extend(test.build_error.iter().map(|text| match text.as_str() {
        "" => "build_error: true".to_owned(),
        text => format!("build_error: {}", quoted(text)),
    }));
    // The parameters of a recorded kernel are not asked for their names again.
    let names_all = test.recorded_on.is_some();
    lines.extend(
        test.cases.iter().flat_map(|case| CaseWriter { case, names: identifiers(case), names_all }.lines()),
    );
    lines.extend(program(&test.sources[0], file_of(0), false));
    if test.sources.len() > 1 {
        let other = |(index, source)| under(&format!("p{index}"), program(source, file_of(index), true));
        lines.extend(under("programs", test.sources.iter().enumerate().skip(1).flat_map(other).collect()));
    }
    lines.join("\n") + "\n"
}

fn program(source: &Source, file: Option<String>, inherits_options: bool) -> Lines {
    let has_options = inherits_options || !source.options.is_empty();
    let mut lines = Vec::from_iter(has_options.then(|| format!("options: {}", quoted(&source.options))));
    match (&source.code, file) {
        (Code::Text(_), Some(file)) => lines.push(format!("source_file: {}", quoted(&file))),
        (Code::Il(_), Some(file)) => lines.push(format!("il_file: {}", quoted(&file))),
        (Code::Binary(_), Some(file)) => lines.push(format!("binary_file: {}", quoted(&file))),
        (Code::Text(text), None) if text.contains(|c: char| c.is_control() && !"\n\t".contains(c)) => {
            lines.push(format!("source: {}", quoted(text)));
        }
        (Code::Text(text), None) => {
            let mut block = under("source", text.lines().map(str::to_owned).collect());
            block[0] += " |2";
            lines.extend(block);
        }
        _ => unreachable!("only text can stand in the test itself"),
    }
    lines
}

struct CaseWriter<'a> {
    case: &'a Case,
    names: Vec<String>,
    /// Whether every object stands under `objects`.
    names_all: bool,
}

impl CaseWriter<'_> {
    fn lines(&self) -> Lines {
        let named = (0..self.names.len()).filter(|&index| !self.is_inline(index));
        let objects: Lines = named.flat_map(|index| under(&self.names[index], self.object(index))).collect();
        let mut lines = if objects.is_empty() { objects } else { under("objects", objects) };
        lines.extend(match &self.case.steps[..] {
            [Step::Launch(dispatch)] => self.launch(dispatch),
            steps => under("steps", steps.iter().flat_map(|step| item(self.step(step))).collect()),
        });
        lines
    }

    /// Whether an object is one argument of the only step, and nothing else names it.
    fn is_inline(&self, index: usize) -> bool {
        let [Step::Launch(dispatch)] = &self.case.steps[..] else { return false };
        let is_parent =
            |object: &Object| matches!(object.kind, ObjectKind::SubBuffer { parent, .. } if parent == index);
        !self.names_all
            && dispatch.objects().filter(|&(_, own)| own == index).count() == 1
            && !matches!(self.case.objects[index].kind, ObjectKind::Shared(_))
            && !self.case.objects.iter().any(is_parent)
    }

    fn step(&self, step: &Step) -> Lines {
        match step {
            Step::Launch(dispatch) => self.launch(dispatch),
            Step::Write(index, parts) => {
                let data = parts.iter().map(|part| format!("- {}", self.placed(part))).collect();
                [vec![format!("write: {}", self.names[*index])], under("data", data)].concat()
            }
        }
    }

    fn launch(&self, dispatch: &Dispatch) -> Lines {
        let mut lines: Lines =
            dispatch.kernel.iter().map(|name| format!("kernel: {}", quoted(name))).collect();
        lines.extend((dispatch.source > 0).then(|| format!("program: p{}", dispatch.source)));
        let NdRange { global, local, offset } = &dispatch.range;
        for (key, sizes) in [("global", Some(global)), ("local", local.as_ref()), ("offset", offset.as_ref())]
        {
            lines.extend(sizes.map(|sizes| format!("{key}: {}", list(sizes, usize::to_string))));
        }
        lines.extend(dispatch.printf.iter().map(|text| format!("printf: {}", quoted(text))));
        lines.extend(under(
            "args",
            dispatch.arguments.iter().flat_map(|it| item(self.argument(&it.given))).collect(),
        ));
        lines
    }

    fn argument(&self, given: &Given) -> Lines {
        vec![match given {
            Given::Value(value) => {
                let part = &value.data[0];
                let values = match self.form(part) {
                    ("values", values) => values,
                    (key, values) => format!("{{ count: {}, {key}: {values} }}", part.count),
                };
                format!("{{ type: {}, value: {values} }}", value.type_name())
            }
            Given::Local(contents) => {
                format!("{{ local: {}, count: {} }}", contents.type_name(), contents.count)
            }
            Given::Null => "{ buffer: bytes, data: null }".into(),
            Given::NullShared => "{ buffer: bytes, svm: coarse, data: null }".into(),
            &Given::Object { index, .. } if self.is_inline(index) => return self.object(index),
            &Given::Object { index, offset: 0 } => self.names[index].clone(),
            &Given::Object { index, offset } => {
                format!("{{ object: {}, byte: {offset} }}", self.names[index])
            }
        }]
    }

    fn object(&self, index: usize) -> Lines {
        let Object { kind, flags, contents, .. } = &self.case.objects[index];
        let buffer =
            || vec![format!("buffer: {}", contents.type_name()), format!("count: {}", contents.count)];
        let access = ACCESSES.iter().find(|&&(_, own)| own != CL_MEM_READ_WRITE && flags & own != 0);
        let access = Vec::from_iter(access.map(|(name, _)| format!("access: {name}")));
        let mut lines = match *kind {
            ObjectKind::Buffer | ObjectKind::Unfilled => [buffer(), access].concat(),
            ObjectKind::Shared(sharing) => {
                [buffer(), vec![format!("svm: {}", name_of(&Sharing::NAMES, sharing))]].concat()
            }
            ObjectKind::SubBuffer { parent, origin } => vec![
                format!("sub_buffer: {}", self.names[parent]),
                format!("at: {}", origin / contents.of.size()),
                format!("count: {}", contents.count),
            ],
            ObjectKind::Image(shape) => {
                let Format { order, data_type, .. } =
                    Format::from_codes(shape.format).expect("it has a name");
                let ImageType { name, limits, .. } = ImageType::of(shape.kind);
                let size = list(&shape.extent[..limits.len()], usize::to_string);
                [
                    vec![format!(
                        "image: {{ type: {name}, order: {order}, channel: {data_type}, size: {size} }}"
                    )],
                    access,
                ]
                .concat()
            }
            ObjectKind::Pipe { packet_size, packets } => {
                vec![format!("pipe: {{ packet_size: {packet_size}, packets: {packets} }}")]
            }
            ObjectKind::Sampler { normalized, addressing, filter } => {
                let (addressing, filter) = (name_of(&ADDRESSING, addressing), name_of(&FILTERS, filter));
                vec![format!(
                    "sampler: {{ normalized: {normalized}, addressing: {addressing}, filter: {filter} }}"
                )]
            }
            ObjectKind::Adopted => unreachable!("no reproducer has one"),
        };
        for (key, parts) in [("data", &contents.data), ("expect", &contents.expect)] {
            match &parts[..] {
                [] => {}
                [one] => lines.push(format!("{key}: {}", self.part(one, contents))),
                _ => lines.extend(under(
                    key,
                    parts.iter().map(|part| format!("- {}", self.placed(part))).collect(),
                )),
            }
        }
        let bounds: Vec<_> =
            contents.tolerance.bounds().map(|(key, bound)| format!("{key}: {bound:?}")).collect();
        lines.extend((!bounds.is_empty()).then(|| format!("tolerance: {{ {} }}", bounds.join(", "))));
        lines
    }

    /// A part, in the short form if it is all of `contents`.
    fn part(&self, part: &Part, contents: &Contents) -> String {
        match self.form(part) {
            _ if part.of != contents.of || part.start != 0 || part.end() != contents.size() => {
                self.placed(part)
            }
            ("values", values) => values,
            (key, values) => format!("{{ {key}: {values} }}"),
        }
    }

    fn placed(&self, part: &Part) -> String {
        let ((key, values), size) = (self.form(part), part.of.size());
        let start = if part.start.is_multiple_of(size) {
            format!("at: {}", part.start / size)
        } else {
            format!("byte: {}", part.start)
        };
        format!("{{ type: {}, {start}, count: {}, {key}: {values} }}", part.of, part.count)
    }

    /// The key and the value that give a part's values.
    fn form(&self, part: &Part) -> (&'static str, String) {
        let scalar = part.of.scalar;
        let key = |length: usize| if length == part.components() { "values" } else { "repeat" };
        match &part.values {
            Values::List(values) => (key(values.len()), list(values, |&bits| show(scalar, bits))),
            Values::Choices(choices) if choices[..] == [Vec::new()] => ("values", "any".into()),
            Values::Choices(choices) => {
                (key(choices.len()), list(choices, |spans| show_spans(scalar, spans)))
            }
            Values::Same => ("values", "same".into()),
            Values::Bytes(bytes) => ("hex", quoted(&hex::encode(bytes))),
            Values::Npy(path) => ("npy", quoted(&path.to_string_lossy())),
            Values::Raw(path) => ("raw", quoted(&path.to_string_lossy())),
            &Values::Address { object, offset } => {
                ("address", format!("{{ object: {}, byte: {offset} }}", self.names[object]))
            }
            &Values::Range { start, step } => {
                let (first, second) =
                    if scalar.is_float() { (Scalar::F64, Scalar::F64) } else { (scalar, Scalar::I64) };
                ("range", format!("{{ start: {}, step: {} }}", show(first, start), show(second, step)))
            }
            &Values::Random { min, max, seed } => (
                "random",
                format!("{{ min: {}, max: {}, seed: {seed} }}", show(scalar, min), show(scalar, max)),
            ),
        }
    }
}
