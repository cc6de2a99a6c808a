//! Creating, building, compiling and linking programs.

use super::call::{CallError, UNSET, call, create, list_pointer, note_release_error, raw};
use super::callback::on_object;
use super::journal;
use super::outline::Outline;
use super::query::{Family, answer};
use super::usage::note_use;
use super::{Answer, Ask, Callback, Context, Device, HostMemory, Kernel, Query, code_name};
use opencl_sys::*;
use std::ffi::{CString, c_void};
use std::ptr::{null, null_mut};
use std::sync::{Arc, OnceLock};

/// Room after a binary in which to see a driver write too much.
const GUARD: usize = 256;
const POISON: u8 = 0xa5;

/// A program, seen from one device. It answers `clGetProgramBuildInfo` through [`Query`].
pub struct Program {
    program: cl_program,
    device: Device,
    /// Its OpenCL C, if it was made of any.
    text: Option<Arc<Text>>,
}

/// A program's source, and its outline once a kernel has needed it.
struct Text(String, OnceLock<Outline>);

/// How to build, compile or link. A string converts into one that has those options and nothing else.
#[derive(Clone, Copy, Default)]
#[non_exhaustive]
pub struct Build<'a> {
    /// `options`, or NULL.
    pub options: Option<&'a str>,
    /// Whether `device_list` is NULL, for all devices, rather than the one at hand.
    pub all_devices: bool,
    /// `pfn_notify`. With one, the call may return before the work is done.
    pub notify: Option<Callback>,
}

impl<'a> From<&'a str> for Build<'a> {
    fn from(options: &'a str) -> Self {
        Self { options: Some(options), ..Self::default() }
    }
}

/// A [`Build`] as the entry points take it.
struct BuildArguments {
    devices: Vec<cl_device_id>,
    options: Option<CString>,
    notify: Option<unsafe extern "C" fn(cl_program, *mut c_void)>,
    user_data: *mut c_void,
}

impl BuildArguments {
    fn new(build: Build<'_>, device: Device) -> Self {
        let options = build.options.unwrap_or_default().split_whitespace();
        options.filter(|option| option.starts_with("-cl-")).for_each(note_use);
        Self {
            devices: if build.all_devices { Vec::new() } else { vec![device.id] },
            options: build.options.map(c_string),
            notify: build.notify.and(Some(on_object)),
            user_data: build.notify.map_or(null_mut(), Callback::user_data),
        }
    }

    /// `num_devices`, `device_list` and `options`.
    fn leading(&self) -> (u32, *const cl_device_id, *const std::ffi::c_char) {
        let options = self.options.as_ref().map_or(null(), |options| options.as_ptr());
        (self.devices.len() as u32, list_pointer(&self.devices), options)
    }
}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("names and options hold no NUL")
}

impl Context {
    /// Builds a program that is used once; [`Context::program`] keeps it. An error carries the build log.
    pub fn build(&self, source: &str, options: &str) -> Result<Program, CallError> {
        let program = self.program_from_source(source)?;
        program.build(options).map(|()| program)
    }

    /// A program that is not yet built.
    pub fn program_from_source(&self, source: &str) -> Result<Program, CallError> {
        self.program_from_strings(&[source], Some(&[source.len()]))
    }

    /// `clCreateProgramWithSource`. Each string gets a terminator, and is overwritten once the call returns.
    pub fn program_from_strings(
        &self,
        strings: &[&str],
        lengths: Option<&[usize]>,
    ) -> Result<Program, CallError> {
        let within = |lengths: &[usize]| {
            lengths.len() == strings.len() && lengths.iter().zip(strings).all(|(&n, text)| n <= text.len())
        };
        assert!(lengths.is_none_or(within), "the lengths do not fit the strings");
        let mut copies: Vec<_> = strings.iter().map(|text| [text.as_bytes(), &[0]].concat()).collect();
        let pointers: Vec<_> = copies.iter().map(|text| text.as_ptr().cast()).collect();
        let (count, lengths) = (strings.len() as u32, lengths.map_or(null(), <[_]>::as_ptr));
        let program =
            create!(clCreateProgramWithSource(self.context.get(), count, pointers.as_ptr(), lengths));
        overwrite(&mut copies);
        let text = Some(Arc::new(Text(strings.concat(), OnceLock::new())));
        program.map(|program| Program { program, device: *self.device(), text })
    }

    /// `clCreateProgramWithSource` of all of `text`, which is given by its length and has no terminator.
    #[doc(hidden)]
    pub fn program_from_unterminated(&self, text: &HostMemory) -> Result<Program, CallError> {
        assert!(text.size() > 0, "a length of 0 would promise a terminator");
        let (strings, lengths) = ([text.pointer().cast_const().cast()], [text.size()]);
        create!(clCreateProgramWithSource(self.context.get(), 1, strings.as_ptr(), lengths.as_ptr()))
            .map(|program| self.holding(program))
    }

    /// A program from what [`Program::binary`] gave. It must still be built.
    pub fn program_from_binary(&self, binary: &[u8]) -> Result<Program, CallError> {
        self.program_from_binaries(&[(*self.device(), binary)])
    }

    /// `clCreateProgramWithBinary`. The bytes are overwritten once the call returns, and each
    /// `binary_status` must agree with a success.
    pub fn program_from_binaries(&self, binaries: &[(Device, &[u8])]) -> Result<Program, CallError> {
        let devices: Vec<_> = binaries.iter().map(|(device, _)| device.id).collect();
        let mut copies: Vec<_> = binaries.iter().map(|(_, binary)| binary.to_vec()).collect();
        let (pointers, lengths): (Vec<_>, Vec<_>) =
            copies.iter().map(|copy| (copy.as_ptr(), copy.len())).unzip();
        let mut statuses = vec![UNSET; binaries.len()];
        let program = create!(clCreateProgramWithBinary(
            self.context.get(),
            devices.len() as u32,
            devices.as_ptr(),
            lengths.as_ptr(),
            pointers.as_ptr(),
            statuses.as_mut_ptr()
        ));
        overwrite(&mut copies);
        let program = self.holding(program?);
        let status = match statuses.into_iter().find(|&status| status != CL_SUCCESS) {
            None => return Ok(program),
            Some(UNSET) => "unwritten".to_owned(),
            Some(status) => code_name(status),
        };
        Err(CallError::malformed(
            "clCreateProgramWithBinary",
            format!("it succeeded with binary_status {status}"),
        ))
    }

    /// `clCreateProgramWithIL`. The bytes are overwritten once the call returns.
    pub fn program_from_il(&self, il: &[u8]) -> Result<Program, CallError> {
        let mut copy = [il.to_vec()];
        let program = create!(clCreateProgramWithIL(self.context.get(), copy[0].as_ptr().cast(), il.len()));
        overwrite(&mut copy);
        program.map(|program| self.holding(program))
    }

    /// `clCreateProgramWithBuiltInKernels`, for names with `;` between them.
    pub fn program_from_built_in_kernels(&self, names: &str) -> Result<Program, CallError> {
        let (device, names) = (&raw const self.device().id, c_string(names));
        create!(clCreateProgramWithBuiltInKernels(self.context.get(), 1, device, names.as_ptr()))
            .map(|program| self.holding(program))
    }

    /// `clLinkProgram`. A link that fails may still make a program, whose log the error then carries.
    pub fn link<'a>(&self, build: impl Into<Build<'a>>, inputs: &[&Program]) -> Result<Program, CallError> {
        let arguments = BuildArguments::new(build.into(), *self.device());
        let (count, devices, options) = arguments.leading();
        let inputs: Vec<_> = inputs.iter().map(|input| input.program).collect();
        let mut code = UNSET;
        let program = raw!(clLinkProgram(
            self.context.get(),
            count,
            devices,
            options,
            inputs.len() as u32,
            list_pointer(&inputs),
            arguments.notify,
            arguments.user_data,
            &raw mut code
        ))?;
        if code == CL_LINK_PROGRAM_FAILURE && !program.is_null() {
            return Err(self.holding(program).with_log(CallError::new("clLinkProgram", code)));
        }
        super::call::created("clLinkProgram", program, code).map(|program| self.holding(program))
    }

    fn holding(&self, program: cl_program) -> Program {
        Program { program, device: *self.device(), text: None }
    }
}

/// Spoils what a driver should have copied, but for each last byte, which may be a terminator.
fn overwrite(copies: &mut [Vec<u8>]) {
    for copy in copies {
        let end = copy.len().saturating_sub(1);
        copy[..end].fill(b'@');
        std::hint::black_box(copy);
    }
}

impl Program {
    pub(super) fn handle(&self) -> cl_program {
        self.program
    }

    /// The handle as a number, to compare with a query's answer.
    pub fn address(&self) -> usize {
        self.program.addr()
    }

    /// Another reference to the same program, by `clRetainProgram`.
    pub fn retain(&self) -> Result<Self, CallError> {
        self.seen_from(self.device)
    }

    /// Another reference, whose builds, queries and kernels concern `device`.
    pub fn seen_from(&self, device: Device) -> Result<Self, CallError> {
        call!(clRetainProgram(self.program))?;
        Ok(Self { program: self.program, device, text: self.text.clone() })
    }

    /// `clBuildProgram`. An error carries the build log.
    pub fn build<'a>(&self, build: impl Into<Build<'a>>) -> Result<(), CallError> {
        let arguments = BuildArguments::new(build.into(), self.device);
        let (count, devices, options) = arguments.leading();
        call!(clBuildProgram(self.program, count, devices, options, arguments.notify, arguments.user_data))
            .map_err(|error| self.with_log(error))
    }

    /// `clCompileProgram`, with headers and the names that include them. An error carries the log.
    pub fn compile<'a>(
        &self,
        build: impl Into<Build<'a>>,
        headers: &[(&str, &Self)],
    ) -> Result<(), CallError> {
        let arguments = BuildArguments::new(build.into(), self.device);
        let (count, devices, options) = arguments.leading();
        let (names, headers): (Vec<_>, Vec<_>) =
            headers.iter().map(|(name, header)| (c_string(name), header.program)).unzip();
        let names: Vec<_> = names.iter().map(|name| name.as_ptr()).collect();
        call!(clCompileProgram(
            self.program,
            count,
            devices,
            options,
            headers.len() as u32,
            list_pointer(&headers),
            list_pointer(&names),
            arguments.notify,
            arguments.user_data
        ))
        .map_err(|error| self.with_log(error))
    }

    fn note_uses(&self, kernel: Option<&str>) {
        if let Some(Text(source, outline)) = self.text.as_deref() {
            outline.get_or_init(|| Outline::of(source)).words(kernel).iter().for_each(|word| note_use(word));
        }
    }

    fn with_log(&self, error: CallError) -> CallError {
        self.note_uses(None);
        let log = self.string(CL_PROGRAM_BUILD_LOG).unwrap_or_else(|error| format!("no log: {error}"));
        CallError { detail: log.trim().to_owned(), ..error }
    }

    /// Answers `clGetProgramInfo`, except for `CL_PROGRAM_BINARIES`, which [`Program::binaries`] asks.
    pub fn info(&self) -> impl Query {
        Family(|name, ask: Ask| {
            assert!(name != CL_PROGRAM_BINARIES || !ask.value, "the driver would write through poison");
            answer!(ask, clGetProgramInfo(self.program, name))
        })
    }

    /// The binary for its device; empty if there is none.
    pub fn binary(&self) -> Result<Vec<u8>, CallError> {
        let devices = self.info().array::<usize>(CL_PROGRAM_DEVICES)?;
        let own =
            devices.into_iter().zip(self.binaries()?).find(|(device, _)| *device == self.device.address());
        let missing = || CallError::malformed("clGetProgramInfo", "it lists no binary for the device");
        own.map(|(_, binary)| binary).ok_or_else(missing)
    }

    /// `CL_PROGRAM_BINARIES`, in the order of `CL_PROGRAM_DEVICES`.
    pub fn binaries(&self) -> Result<Vec<Vec<u8>>, CallError> {
        let malformed = |how| Err(CallError::malformed("clGetProgramInfo", how));
        let sizes = self.info().array::<usize>(CL_PROGRAM_BINARY_SIZES)?;
        if sizes.iter().any(|&size| size > 1 << 30) {
            return malformed("CL_PROGRAM_BINARY_SIZES claims over 1 GiB");
        }
        let mut binaries: Vec<_> = sizes.iter().map(|size| vec![POISON; size + GUARD]).collect();
        let mut pointers: Vec<_> = binaries.iter_mut().map(Vec::as_mut_ptr).collect();
        let (size, value) = (size_of_val(&pointers[..]), pointers.as_mut_ptr().cast());
        call!(clGetProgramInfo(self.program, CL_PROGRAM_BINARIES, size, value, null_mut()))?;
        for (binary, size) in binaries.iter_mut().zip(sizes) {
            if binary.split_off(size) != [POISON; GUARD] {
                return malformed("CL_PROGRAM_BINARIES wrote more than CL_PROGRAM_BINARY_SIZES says");
            }
        }
        journal::note_binaries(self.program.addr(), &binaries);
        Ok(binaries)
    }

    /// `clSetProgramSpecializationConstant`.
    pub fn specialize(&self, id: u32, value: &[u8]) -> Result<(), CallError> {
        call!(clSetProgramSpecializationConstant(self.program, id, value.len(), value.as_ptr().cast()))
    }

    /// `clSetProgramReleaseCallback`.
    pub fn on_release(&self, callback: Callback) -> Result<(), CallError> {
        call!(clSetProgramReleaseCallback(self.program, Some(on_object), callback.user_data()))
    }

    /// A kernel of the program.
    pub fn kernel(&self, name: &str) -> Result<Kernel, CallError> {
        self.note_uses(Some(name));
        let text = c_string(name);
        let kernel = create!(clCreateKernel(self.program, text.as_ptr())).map_err(|error| {
            if error.detail.is_empty() { CallError { detail: name.to_owned(), ..error } } else { error }
        })?;
        Ok(Kernel::new(kernel, self.device))
    }

    /// `clCreateKernelsInProgram`: once for the number, and once with room to spare.
    pub fn kernels(&self) -> Result<Vec<Kernel>, CallError> {
        let (mut count, mut made) = (0, 0);
        call!(clCreateKernelsInProgram(self.program, 0, null_mut(), &raw mut count))?;
        let mut kernels = vec![null_mut(); count.min(1 << 16) as usize + 1];
        call!(clCreateKernelsInProgram(
            self.program,
            kernels.len() as u32,
            kernels.as_mut_ptr(),
            &raw mut made
        ))?;
        kernels.retain(|kernel| !kernel.is_null());
        if made != count || kernels.len() != count as usize {
            let how = format!("it counted {count} kernels, then {made}, and gave {}", kernels.len());
            return Err(CallError::malformed("clCreateKernelsInProgram", how));
        }
        Ok(kernels.into_iter().map(|kernel| Kernel::new(kernel, self.device)).collect())
    }
}

impl Query for Program {
    fn ask(&self, name: u32, ask: Ask) -> Answer {
        answer!(ask, clGetProgramBuildInfo(self.program, self.device.id, name))
    }
}

impl Drop for Program {
    fn drop(&mut self) {
        call!(clReleaseProgram(self.program)).unwrap_or_else(note_release_error);
    }
}
