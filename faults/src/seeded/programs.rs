//! Faults in building programs, and in kernels' arguments and queries.

use std::ffi::CString;
use std::ptr::{null, null_mut};
use std::sync::LazyLock;

use opencl_sys::*;
use regex::{Captures, Regex};

use crate::abi::callbacks::Notifies;
use crate::abi::calls::*;
use crate::abi::host::{load, load_all};
use crate::kernels::{self, space};
use crate::objects::{device, handle, number};
use crate::rules::Table;

pub fn add(t: &mut Table) {
    t.add_built_ins(include_str!("built_ins/programs.cl"));
    sources(t);
    builds(t);
    kernels(t);
}

fn sources(t: &mut Table) {
    static DEFINITION: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(-D\s*\w+)=\S+").unwrap());
    static STRING: LazyLock<Regex> = LazyLock::new(|| Regex::new(r#""[^"\n]*""#).unwrap());
    static HEX: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(%[-#0-9.vhl]*)x").unwrap());
    static FIXED: LazyLock<Regex> = LazyLock::new(|| Regex::new(r"(%[-+#0-9.vhl]*)F").unwrap());

    t.add("source_lengths_ignored")
        .edit(|c: &CreateProgram| c.count > 1 && !c.lengths.is_null(), |c| c.lengths = null());
    t.add("source_query_drops_a_character").text::<ProgramInfo>(CL_PROGRAM_SOURCE, |source| {
        let mut rest = source.chars();
        rest.next_back();
        rest.collect()
    });
    t.add("definition_loses_its_value")
        .options(|options, _| DEFINITION.replace_all(options, "$1").into_owned());
    for (name, option) in
        [("werror_ignored", "-Werror"), ("single_constant_option_ignored", "-cl-single-precision-constant")]
    {
        t.add(name).options(move |options, _| options.replace(option, &" ".repeat(option.len())));
    }
    t.add("printf_hex_in_upper_case").source(|source| {
        STRING
            .replace_all(source, |string: &Captures| HEX.replace_all(&string[0], "${1}X").into_owned())
            .into_owned()
    });
    t.add("printf_infinity_never_in_capitals").source(|source| {
        STRING
            .replace_all(source, |string: &Captures| FIXED.replace_all(&string[0], "${1}f").into_owned())
            .into_owned()
    });
}

fn is_executable(program: cl_program) -> bool {
    let device = device(handle(&ProgramInfo::ask(program, CL_PROGRAM_CONTEXT)));
    let fact = |param| BuildInfo::ask(program, device, param);
    fact(CL_PROGRAM_BUILD_STATUS) == CL_BUILD_SUCCESS.to_ne_bytes()
        && number(&fact(CL_PROGRAM_BINARY_TYPE)) == CL_PROGRAM_BINARY_TYPE_EXECUTABLE.into()
}

fn builds(t: &mut Table) {
    t.add("rebuild_keeps_the_old_code")
        .instead(|c: &Build| c.callback.is_none() && is_executable(c.program), |_| Ok(()));
    t.add("failed_build_reports_success").number::<BuildInfo>(CL_PROGRAM_BUILD_STATUS, |status| {
        if status as cl_int == CL_BUILD_ERROR { CL_BUILD_SUCCESS as u64 } else { status }
    });
    t.add("failed_build_never_calls_back").instead(
        |c: &Build| c.callback.is_some(),
        |c| Build { callback: None, user_data: null_mut(), ..c }.forward().inspect(|()| c.deliver()),
    );
    t.add("library_reports_as_object").number::<BuildInfo>(CL_PROGRAM_BINARY_TYPE, |kind| {
        if kind == CL_PROGRAM_BINARY_TYPE_LIBRARY.into() {
            CL_PROGRAM_BINARY_TYPE_COMPILED_OBJECT.into()
        } else {
            kind
        }
    });
    t.add("binary_status_not_written")
        .edit(|c: &CreateFromBinary| !c.statuses.is_null(), |c| c.statuses = null_mut());
    t.add("only_first_header_is_known").edit(|c: &Compile| c.header_count > 1, |c| c.header_count = 1);
    t.add("kernel_names_omit_the_last").text::<ProgramInfo>(CL_PROGRAM_KERNEL_NAMES, |names| {
        names.rsplit_once(';').map_or(names, |(rest, _)| rest).into()
    });
}

fn kernels(t: &mut Table) {
    t.add("clone_loses_its_arguments").instead(
        |_: &CloneKernel| true,
        |c| {
            let program = handle(&KernelInfo::ask(c.kernel, CL_KERNEL_PROGRAM));
            let name = CString::new(kernels::name(c.kernel)).map_err(|_| CL_INVALID_KERNEL)?;
            CreateKernel { program, name: name.as_ptr() }.forward()
        },
    );
    t.add("large_argument_loses_its_end").instead(
        |c: &SetArg| c.size > 64 && !c.value.is_null(),
        |c| {
            let mut value = load_all(c.value.cast::<u8>(), 64);
            value.resize(c.size, 0);
            SetArg { value: value.as_ptr().cast(), ..c }.forward()
        },
    );
    t.add("null_buffer_argument_refused").track_arguments().refuse(
        |c: &SetArg| {
            c.size == size_of::<cl_mem>()
                && space(c.kernel, c.index) == CL_KERNEL_ARG_ADDRESS_GLOBAL
                && load(c.value.cast::<cl_mem>()).is_none_or(|buffer| buffer.is_null())
        },
        CL_INVALID_MEM_OBJECT,
    );
    t.add("restrict_not_reported").number::<ArgInfo>(CL_KERNEL_ARG_TYPE_QUALIFIER, |bits| {
        bits & !u64::from(CL_KERNEL_ARG_TYPE_RESTRICT)
    });
    t.add("required_size_reported_backwards").answer::<WorkGroupInfo>(
        CL_KERNEL_COMPILE_WORK_GROUP_SIZE,
        |sizes| {
            *sizes = sizes.rchunks(size_of::<usize>()).flatten().copied().collect();
        },
    );
}
