//! The C function that builds a reproducer's programs, makes its objects and takes its steps.

use super::{checked, quoted};
use crate::cl::UsmKind;
use crate::device::ImageType;
use crate::engine::model::{Case, Dispatch, Given, KernelTest, Step};
use crate::engine::number::show;
use crate::engine::object::{ImageShape, Object, ObjectKind};
use crate::engine::sharing::{Declaration, Origin};
use crate::engine::source::Code;
use crate::engine::values::{Part, Values};
use crate::engine::{NdRange, Sharing};
use crate::formats::name_of;
use crate::formats::sampler::{ADDRESSING, FILTERS};
use clproof_reference::images::Format;
use opencl_sys::{CL_MEM_READ_ONLY, CL_MEM_READ_WRITE, CL_MEM_WRITE_ONLY};
use std::collections::{BTreeMap, BTreeSet};

/// A list this short has each value in words beside its bits.
const MAX_EXPLAINED: usize = 64;

pub(super) struct Body<'a> {
    case: &'a Case,
    names: &'a [String],
    lines: Vec<String>,
    /// The call that made each kernel so far. Its later launches use the same one.
    kernels: Vec<String>,
    /// The objects whose addresses have been stored so far.
    pointed_at: BTreeSet<usize>,
}

impl<'a> Body<'a> {
    pub fn write(
        test: &KernelTest,
        case: &'a Case,
        names: &'a [String],
        files: &[(usize, String)],
    ) -> Result<String, String> {
        let mut body =
            Self { case, names, lines: Vec::new(), kernels: Vec::new(), pointed_at: BTreeSet::new() };
        let mut requirements = Vec::from_iter(case.objects.iter().filter_map(|object| match object.kind {
            ObjectKind::Image(_) | ObjectKind::Sampler { .. } => Some(("IMAGE_SUPPORT", "images")),
            ObjectKind::Shared(it) if matches!(it.origin(), Origin::Svm(..)) => {
                Some(("SVM_CAPABILITIES", "shared virtual memory"))
            }
            ObjectKind::Pipe { .. } => Some(("PIPE_MAX_PACKET_SIZE", "pipes")),
            _ => None,
        }));
        requirements.extend(
            test.sources.iter().any(|it| matches!(it.code, Code::Il(_))).then_some(("IL_VERSION", "SPIR-V")),
        );
        for (query, what) in BTreeSet::from_iter(requirements) {
            body.lines.push(format!("require(CL_DEVICE_{query}, \"the device has no {what}\");"));
        }
        for (index, source) in test.sources.iter().enumerate() {
            let program = match source.code {
                Code::Il(_) => format!("from_il(code{index}, sizeof code{index})"),
                _ => format!("from_source(code{index})"),
            };
            let name =
                if case.steps.is_empty() { String::new() } else { format!("cl_program program{index} = ") };
            body.lines.push(format!("{name}build({program}, {}, more_options);", quoted(&source.options)));
        }
        for index in 0..case.objects.len() {
            body.object(index, files.iter().find(|(own, _)| *own == index).map(|(_, name)| name.as_str()))?;
        }
        for step in &case.steps {
            match step {
                Step::Write(index, parts) => body.store(*index, parts)?,
                Step::Launch(dispatch) => body.launch(dispatch)?,
            }
        }
        body.end();
        let indented = |line: &String| if line.is_empty() { "\n".into() } else { format!("    {line}\n") };
        Ok(format!(
            "static uint64_t run(const char *more_options)\n{{\n{}}}\n",
            String::from_iter(body.lines.iter().map(indented))
        ))
    }

    fn object(&mut self, index: usize, file: Option<&str>) -> Result<(), String> {
        let (Object { kind, flags, contents, .. }, name) = (&self.case.objects[index], &self.names[index]);
        self.lines.push(String::new());
        if let ObjectKind::Sampler { normalized, addressing, filter } = *kind {
            let (addressing, filter) = (name_of(&ADDRESSING, addressing), name_of(&FILTERS, filter));
            let normalized = if normalized { "CL_TRUE" } else { "CL_FALSE" };
            self.lines.push(format!(
                "cl_sampler {name} = make_sampler({normalized}, CL_ADDRESS_{addressing}, CL_FILTER_{filter});"
            ));
            return Ok(());
        }
        self.lines.push(format!("struct object {name} = poisoned({});", contents.size()));
        match file {
            Some(file) => self.lines.push(format!("load(&{name}, 0, {name}.size, {});", quoted(file))),
            None => contents.data.iter().try_for_each(|part| self.fill(name, part))?,
        }
        let access = match flags {
            _ if flags & CL_MEM_READ_ONLY != 0 => "CL_MEM_READ_ONLY",
            _ if flags & CL_MEM_WRITE_ONLY != 0 => "CL_MEM_WRITE_ONLY",
            _ => "CL_MEM_READ_WRITE",
        };
        self.lines.push(match *kind {
            ObjectKind::SubBuffer { parent, origin } => {
                format!("make_sub_buffer(&{name}, &{}, {origin});", self.names[parent])
            }
            ObjectKind::Image(shape) => format!("make_image(&{name}, {access}, {});", image_arguments(shape)),
            ObjectKind::Shared(sharing) => {
                format!("{}; /* {} */", make_shared(name, sharing), name_of(&Sharing::NAMES, sharing))
            }
            ObjectKind::Pipe { packet_size, packets } => {
                format!("make_pipe(&{name}, {packet_size}, {packets});")
            }
            _ => format!("make_buffer(&{name}, {access});"),
        });
        Ok(())
    }

    /// Stores a part in the host's copy of the object `name`.
    fn fill(&mut self, name: &str, part: &Part) -> Result<(), String> {
        let (scalar, start, count) = (part.of.scalar, part.start, part.components());
        if let Values::Address { object, offset } = part.values {
            self.pointed_at.insert(object);
            let pointer = format!("(void *[]){{address(&{}, {offset})}}", self.names[object]);
            self.lines.push(format!("fill(&{name}, {start}, 1, 1, sizeof(void *), 1, {pointer});"));
            return Ok(());
        }
        if let Values::Npy(file) = &part.values {
            self.lines
                .push(format!("load(&{name}, {start}, {count}, {});", quoted(&*file.to_string_lossy())));
            return Ok(());
        }
        let length = if let Values::List(list) = &part.values { list.len().min(count) } else { count };
        let is_short = length <= MAX_EXPLAINED;
        let value = |bits: u64| match is_short && scalar.size() > 1 {
            true => format!("{bits:#x} /* {} */", show(scalar, bits)),
            false => format!("{bits:#x}"),
        };
        let values: Vec<_> = part.stream()?.take(length).map(value).collect();
        let rows: Vec<_> = values
            .chunks(if is_short && scalar.size() > 1 { 4 } else { 16 })
            .map(|row| row.join(", "))
            .collect();
        let (size, width, gap) =
            (scalar.size(), part.of.width, if rows.len() > 1 { "\n        " } else { "" });
        let values = format!("(const uint{}_t[]){{{gap}{}}}", 8 * size, rows.join(",\n        "));
        self.lines.push(format!("fill(&{name}, {start}, {count}, {width}, {size}, {length}, {values});"));
        Ok(())
    }

    fn store(&mut self, index: usize, parts: &[Part]) -> Result<(), String> {
        let name = &self.names[index];
        self.lines.extend([String::new(), format!("read_back(&{name});")]);
        parts.iter().try_for_each(|part| self.fill(name, part))?;
        self.lines.push(format!("{name}.transfer(&{name}, 1);"));
        Ok(())
    }

    fn launch(&mut self, dispatch: &Dispatch) -> Result<(), String> {
        let (program, name) = (dispatch.source, dispatch.kernel.as_deref().unwrap_or_default());
        let creation = format!("kernel_of(program{program}, {})", quoted(name));
        self.lines.push(String::new());
        let number = self.kernels.iter().position(|own| *own == creation).unwrap_or_else(|| {
            self.lines.push(format!("cl_kernel kernel{} = {creation};", self.kernels.len()));
            self.kernels.push(creation);
            self.kernels.len() - 1
        });
        let start = self.lines.len() + 1;
        self.lines.extend(["{".into(), format!("cl_kernel kernel = kernel{number};")]);
        for (at, argument) in dispatch.arguments.iter().enumerate() {
            let line = self.argument(at, &argument.given)?;
            self.lines.push(line);
        }
        self.declare_pointers();
        let NdRange { offset, global, local } = &dispatch.range;
        let [offset, global_sizes, local] =
            [offset.as_deref(), Some(global), local.as_deref()].map(|it| it.map_or("NULL".into(), sizes));
        self.lines.extend(dispatch.printf.as_ref().map(|_| "capture_output();".into()));
        self.lines.push(format!("launch(kernel, {}, {offset}, {global_sizes}, {local});", global.len()));
        let is_ordered = u8::from(dispatch.items() == Ok(1));
        self.lines.extend(
            dispatch.printf.iter().map(|text| format!("expect_output({}, {is_ordered});", quoted(text))),
        );
        self.lines[start..]
            .iter_mut()
            .for_each(|line| *line = format!("    {}", line.replace('\n', "\n    ")));
        self.lines.push("}".into());
        Ok(())
    }

    fn argument(&mut self, at: usize, given: &Given) -> Result<String, String> {
        Ok(match given {
            Given::Value(value) => {
                let name = format!("value{at}");
                self.lines.push(format!("struct object {name} = poisoned({});", value.size()));
                value.data.iter().try_for_each(|part| self.fill(&name, part))?;
                format!("set(kernel, {at}, {name}.size, {name}.bytes);")
            }
            Given::Local(contents) => format!("set(kernel, {at}, {}, NULL);", contents.size()),
            Given::Null => format!("set(kernel, {at}, sizeof(cl_mem), NULL);"),
            Given::NullShared => format!("set_shared(kernel, {at}, NULL);"),
            &Given::Object { index, offset } => match (self.case.objects[index].kind, &self.names[index]) {
                (ObjectKind::Shared(sharing), name) => {
                    let family = match sharing.origin() {
                        Origin::Svm(..) => "shared",
                        Origin::Usm(..) => "unified",
                        Origin::Buffer => "addressed",
                    };
                    format!("set_{family}(kernel, {at}, address(&{name}, {offset}));")
                }
                (ObjectKind::Sampler { .. }, name) => {
                    format!("set(kernel, {at}, sizeof(cl_sampler), &{name});")
                }
                (_, name) => format!("set(kernel, {at}, sizeof(cl_mem), &{name}.memory);"),
            },
        })
    }

    /// Tells the kernel of the shared memory that it can reach through stored pointers.
    fn declare_pointers(&mut self) {
        let mut reached = BTreeMap::<_, Vec<_>>::new();
        for &index in &self.pointed_at {
            if let ObjectKind::Shared(sharing) = self.case.objects[index].kind {
                reached
                    .entry(sharing.declaration())
                    .or_default()
                    .push(format!("{}.shared", self.names[index]));
            }
        }
        for (Declaration { name, id, is_list }, starts) in reached {
            // Older headers lack the names of extensions.
            let name = if name.contains("_SVM_") { name.to_owned() } else { format!("{id:#x} /* {name} */") };
            let value = match is_list {
                true => format!("{} * sizeof(void *), (void *[]){{{}}}", starts.len(), starts.join(", ")),
                false => "sizeof(cl_bool), &(cl_bool){CL_TRUE}".to_owned(),
            };
            self.lines.push(format!(
                "check(clSetKernelExecInfo(kernel, {name}, {value}), \"clSetKernelExecInfo\");"
            ));
        }
    }

    /// Waits for the steps, checks every guard, and returns the value in question.
    fn end(&mut self) {
        self.lines.extend([String::new(), "check(clFinish(queue), \"clFinish\");".into()]);
        let readable = self.case.objects.iter().zip(self.names).filter(|(object, _)| object.has_elements());
        self.lines.extend(readable.map(|(_, name)| format!("read_back(&{name});")));
        self.lines.push(match checked(self.case) {
            None => "return 0;".into(),
            Some((index, part)) => {
                let bits = format!("bits_at(&{}, {})", self.names[index], part.start);
                match part.values {
                    Values::Address { object, offset } => {
                        format!("return {bits} - (uintptr_t)address(&{}, {offset});", self.names[object])
                    }
                    _ => format!("return {bits};"),
                }
            }
        });
    }
}

fn sizes(sizes: &[usize]) -> String {
    format!(
        "(const size_t[]){{{}}}",
        sizes.iter().map(|size| format!("{size}u")).collect::<Vec<_>>().join(", ")
    )
}

/// The format, descriptor and extent for `make_image`. Old headers lack the names of some formats.
/// The call that creates the shared memory `name`.
fn make_shared(name: &str, sharing: Sharing) -> String {
    match sharing.origin() {
        Origin::Svm(capabilities, flags) => {
            format!(
                "make_shared(&{name}, {capabilities:#x}, {:#x})",
                flags.map_or(0, |flags| flags | CL_MEM_READ_WRITE)
            )
        }
        Origin::Usm(query, kind) => {
            let allocator = match kind {
                Some(UsmKind::Host) => "\"clHostMemAllocINTEL\", NULL",
                Some(UsmKind::Device) => "\"clDeviceMemAllocINTEL\", device",
                Some(UsmKind::Shared) => "\"clSharedMemAllocINTEL\", device",
                Some(UsmKind::CrossDevice) => "\"clSharedMemAllocINTEL\", NULL",
                None => "NULL, NULL",
            };
            format!("make_unified(&{name}, {query:#x}, {allocator})")
        }
        Origin::Buffer => format!("make_addressed(&{name})"),
    }
}

fn image_arguments(shape: ImageShape) -> String {
    let (kind, [order, data_type]) = (ImageType::of(shape.kind), shape.format);
    let words = Format::from_codes(shape.format).map(|format| format.to_string()).unwrap_or_default();
    let ([width, height, depth], layers) = kind.sizes(shape.extent);
    format!(
        "(cl_image_format){{{order:#x}, {data_type:#x}}} /* {words} */,\n        \
         (cl_image_desc){{.image_type = CL_MEM_OBJECT_IMAGE{}, .image_width = {width}, .image_height = {height},\n            \
         .image_depth = {depth}, .image_array_size = {layers}}}, {}",
        kind.name.to_uppercase(),
        sizes(&shape.extent)
    )
}
