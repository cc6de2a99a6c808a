//! Random programs, each held against what the host's interpreter makes of it, and reduced if it fails.

mod find;
mod reduced_modules;

use crate::support::spirv::Since;
use clproof_harness::cl::Version;
use clproof_harness::engine::{Generated, Source};
use clproof_harness::{Care, Check, Level, Need, Search, Suite, Test, yaml_tests};
use clproof_kernels::random::spirv::module;
use clproof_kernels::random::{FAMILIES, Family, Feature, Listing, Profile, generate};
use clproof_kernels::spirv::Target;
use clproof_reference::program::{Action, Buffers, Program, Storage};
use clproof_reference::types::{Scalar, Type};
use find::Find;

const RULE: &str =
    "OpenCL C: a valid program with no race builds, ends, and computes what its statements say";

const SPIRV_RULE: &str =
    "SPIR-V: a valid module with no race builds, ends, and computes what its instructions say";

/// The programs of each family at `full`.
const PROGRAMS: usize = 36;
/// The same in SPIR-V, where most of a driver's compiler is the same again.
const SPIRV_PROGRAMS: usize = 12;

/// The versions of the language that need an option, the newest first.
const STANDARDS: [(Version, &str); 2] = [(Version(3, 0), "-cl-std=CL3.0"), (Version(2, 0), "-cl-std=CL2.0")];

pub fn suite() -> Suite {
    let each = |count: usize, test: fn(&'static Family, usize) -> Test| {
        FAMILIES.iter().flat_map(move |family| (1..=count).map(move |number| test(family, number)))
    };
    let tests = each(PROGRAMS, in_opencl_c).chain(each(SPIRV_PROGRAMS, in_spirv));
    let reduced = yaml_tests("reduced", RULE, include_str!("reduced.yaml"));
    Suite::new("random_programs", tests.chain(reduced).chain(reduced_modules::tests()))
        .known_defects(include_str!("known_defects.yaml"))
}

fn in_opencl_c(family: &'static Family, number: usize) -> Test {
    let test = Test::search(format!("{}::program_{number:02}", family.name), RULE, move |search| {
        check(search, family, Language::OpenClC)
    });
    of_family(test, family, number, PROGRAMS / 3)
}

fn in_spirv(family: &'static Family, number: usize) -> Test {
    let id = format!("spirv::{}::program_{number:02}", family.name);
    let test = Test::search(id, SPIRV_RULE, move |search| {
        let target = Since(0).pick_with(search.capabilities(), &mut search.rng())?;
        check(search, family, Language::Spirv(target))
    });
    let scope = family.features.contains(&Feature::Atomics).then_some("__opencl_c_atomic_scope_device");
    let test = scope.map(Need::Feature).into_iter().fold(test, Test::needs);
    of_family(Since(0).needed_by(test), family, number, SPIRV_PROGRAMS / 6)
}

/// Gives a test its family's needs, and its level. So many of a family without barriers are `quick`.
fn of_family(test: Test, family: &Family, number: usize, quick: usize) -> Test {
    let own = family.features.iter().filter_map(|feature| match feature {
        Feature::Generic => Some(Need::GenericAddressSpace),
        Feature::WorkGroupFunctions => Some(Need::Feature("__opencl_c_work_group_collective_functions")),
        Feature::SubGroupFunctions => Some(Need::SubGroupFunctions),
        _ => None,
    });
    let needs = own.flat_map(|need| [need, Need::OpenClCOrLater(2, 0)]);
    let test = [Need::Compiler, Need::Version(1, 1)].into_iter().chain(needs).fold(test, Test::needs);
    // Barriers take longer to compile, and most drivers for CPUs have defects there that take long to reduce.
    let quick = if family.features.contains(&Feature::Barriers) { quick / 2 } else { quick };
    test.level(if number <= quick { Level::Quick } else { Level::Full })
}

fn profile(search: &Search<'_>) -> Check<Profile> {
    let device = search.capabilities();
    let newest = device.newest_opencl_c()?;
    let mut sizes = [256, 64, 32, 16, 8, 4, 2].into_iter();
    Ok(Profile {
        types: device.types()?,
        size_type: if device.address_bits()? == 64 && device.has(Need::Type(Scalar::U64))? {
            Scalar::U64
        } else {
            Scalar::U32
        },
        max_group_size: sizes
            .find(|&size| device.has(Need::WorkGroupSize(size)).unwrap_or(false))
            .unwrap_or(1),
        has_1_2: device.has(Need::OpenClCOrLater(1, 2))?,
        newest_standard: STANDARDS
            .into_iter()
            .find(|&(version, _)| newest >= version)
            .map(|(_, option)| option),
        may_spin: device.has(Need::Cpu)?,
    })
}

fn check(search: &Search<'_>, family: &Family, language: Language) -> Check {
    let (program, buffers) = generate(&mut search.rng(), family, &profile(search)?);
    let Some(failure) = search.run(launch(&program, &buffers, language), Care::Verdict)? else {
        return Ok(());
    };
    Find { program, buffers, language, failure }.investigate(search, search.capabilities().has(Need::Cpu)?);
    Ok(())
}

/// How a driver is given a program.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Language {
    OpenClC,
    Spirv(Target),
}

/// The options that a program is built with. A module has no version of OpenCL C.
fn options(program: &Program, language: Language) -> String {
    let applies =
        |option: &&str| language == Language::OpenClC || STANDARDS.iter().all(|(_, own)| own != option);
    Vec::from_iter(program.options.iter().copied().filter(applies)).join(" ")
}

/// A program as a kernel test.
fn launch(program: &Program, buffers: &Buffers, language: Language) -> Generated {
    let (listing, options) = (Listing::of(program), options(program, language));
    let mut spins = false;
    program.each_statement(&mut |statement| spins |= statement.action == Action::Spin);
    let standard = STANDARDS.into_iter().find(|(_, option)| options.contains(option));
    let needs = [
        spins.then_some(Need::Cpu),
        listing.source.contains("cl_khr_fp64").then_some(Need::Type(Scalar::F64)),
        standard.map(|(Version(major, minor), _)| Need::OpenClC(major, minor)),
    ];
    let source = match language {
        // Without warnings, all that the driver prints is about a failure.
        Language::OpenClC => Source::new(&listing.source, format!("{options} -w").trim_start()),
        Language::Spirv(target) => Source::spirv(module(program, &listing, target), options),
    };
    let mut test = Generated::new(source, &listing.kernel, program.range.clone());
    needs.into_iter().flatten().for_each(|need| test.needs(need));
    for (index, name) in listing.parameters {
        let variable = &program.variables[index];
        let after = buffers.iter().find(|(own, _)| *own == index);
        match (&variable.storage, &variable.of, variable.elements().zip(after)) {
            (&Storage::Argument(bits), Type::Vector(of), _) => test.value(of.scalar, bits),
            (Storage::Buffer(before), _, Some(((of, _), (_, after)))) => {
                test.buffer(&name, of, before, after)
            }
            _ => unreachable!("a kernel has no other parameters"),
        }
    }
    test
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::support::spirv::validate;
    use clproof_kernels::random::{Reduction, shape};
    use rand::SeedableRng;
    use rand::rngs::ChaCha8Rng;

    /// A program in one of the versions and sizes of address, and the module of any tree that comes of it.
    fn drawn(family: &Family, seed: u64) -> (Program, impl Fn(&Program) -> Result<(), String>) {
        let (size_type, address_bits) =
            if seed.is_multiple_of(2) { (Scalar::U64, 64) } else { (Scalar::U32, 32) };
        let profile = Profile {
            types: Scalar::ALL.iter().copied().filter(|&scalar| scalar != Scalar::F16).collect(),
            size_type,
            max_group_size: 16,
            has_1_2: true,
            newest_standard: Some(STANDARDS[0].1),
            may_spin: true,
        };
        let target = Target { address_bits, minor: (seed / 2 % 6) as u8 };
        let validated = move |program: &Program| {
            let listing = Listing::of(program);
            let refusal = |words| format!("{words}\n{}", listing.source);
            validate(&module(program, &listing, target), target, true).map_err(refusal)
        };
        (generate(&mut ChaCha8Rng::seed_from_u64(seed), family, &profile).0, validated)
    }

    /// `CLPROOF_PROGRAMS` says how many.
    #[test]
    fn spirv_val_accepts_each_program() {
        let count = std::env::var("CLPROOF_PROGRAMS").map_or(200, |count| count.parse().unwrap());
        for (seed, family) in (0..count).zip(FAMILIES.iter().cycle()) {
            let (program, validated) = drawn(family, seed);
            validated(&program).unwrap_or_else(|refusal| panic!("{} {seed}: {refusal}", family.name));
        }
    }

    /// A reduction makes trees that the generator does not.
    #[test]
    fn spirv_val_accepts_each_step_of_a_reduction() {
        for (seed, family) in (0..).zip(FAMILIES) {
            let (program, validated) = drawn(family, seed);
            let kept = *shape(&program).suspects().last().unwrap();
            let mut reduction = Reduction::new(program, |program, _| {
                let is_kept = shape(program).suspects().contains(&kept);
                if is_kept {
                    validated(program).unwrap_or_else(|refusal| panic!("{}: {refusal}", family.name));
                }
                Some(is_kept)
            });
            assert!(reduction.reduce_statements() && reduction.reduce_fully());
        }
    }
}
