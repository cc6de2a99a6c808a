//! The interpreter of random programs, against Clang compiling their text for the host with its
//! undefined-behaviour sanitiser. `CLPROOF_PROGRAMS` says how many to try.

use clproof_kernels::random::{FAMILIES, Listing, Profile, Reduction, generate};
use clproof_reference::program::{
    Action, Buffers, Expression, Operation, Place, Program, Statement, Storage,
};
use clproof_reference::types::{Scalar, Vector};
use rand::SeedableRng;
use rand::rngs::ChaCha8Rng;
use std::process::Command;

/// So many programs share a run of the compiler.
const BATCH: usize = 100;
const SANITISERS: [&str; 2] = ["-fsanitize=undefined,local-bounds", "-fsanitize-trap=all"];

fn program(seed: usize) -> (Program, Buffers) {
    let profile = Profile {
        types: Scalar::ALL.iter().copied().filter(|&scalar| scalar != Scalar::F16).collect(),
        size_type: Scalar::U64,
        max_group_size: 256,
        has_1_2: true,
        newest_standard: Some("-cl-std=CL2.0"),
        may_spin: true,
    };
    generate(&mut ChaCha8Rng::seed_from_u64(seed as u64), &FAMILIES[seed % FAMILIES.len()], &profile)
}

/// The same program cut at random, as a reduction might leave it.
fn cut(program: Program) -> (Program, Buffers) {
    let mut tries = 0;
    let mut reduction = Reduction::new(program, |_, _| {
        tries += 1;
        (tries < 100).then_some(tries % 7 == 3)
    });
    reduction.reduce_fully();
    (reduction.program().clone(), reduction.program().run().unwrap())
}

/// Its text, with names at file scope that no other in the batch has.
fn opencl_c(number: usize, listing: &Listing) -> String {
    let words = listing.source.split(|c: char| !c.is_alphanumeric() && c != '_');
    let is_shared = |word: &&str| {
        [&listing.kernel, "helper", "Record", "table"].iter().any(|stem| word.starts_with(stem))
    };
    let names: std::collections::BTreeSet<_> = words.filter(is_shared).collect();
    let defines: String = names.iter().map(|name| format!("#define {name} {name}_{number}\n")).collect();
    defines + &listing.source + &names.iter().map(|name| format!("#undef {name}\n")).collect::<String>()
}

/// C that launches it, and writes its buffers to standard output.
fn host_c(number: usize, program: &Program, listing: &Listing) -> String {
    let (mut buffers, mut arguments, mut types, mut writes) =
        (String::new(), Vec::new(), Vec::new(), String::new());
    for (index, name) in &listing.parameters {
        let (variable, name) = (&program.variables[*index], format!("{name}_{number}"));
        if let (Storage::Buffer(_), Some(bytes)) = (&variable.storage, variable.first_contents()) {
            let text: String = bytes.iter().map(|byte| format!("\\{byte:o}")).collect();
            buffers += &format!("static _Alignas(128) char {name}[{}] = \"{text}\";\n", bytes.len());
            writes += &format!("fwrite({name}, sizeof {name}, 1, stdout); ");
            types.push("void *");
            arguments.push(name);
        } else if let Storage::Argument(bits) = variable.storage {
            types.push("unsigned");
            arguments.push(bits.to_string());
        }
    }
    let range = &program.range;
    let sizes = [range.global_offset(), range.global_size(), range.local_size()].concat();
    let sizes = format!("{sizes:?}").replace('[', "{").replace(']', "}");
    let (kernel, types, arguments) =
        (format!("{}_{number}", listing.kernel), types.join(", "), arguments.join(", "));
    format!(
        "{buffers}void {kernel}({types});\nstatic void item_{number}(void) {{ {kernel}({arguments}); }}\n\
         static void program_{number}(void) {{ launch(item_{number}, (size_t[]){sizes}); {writes}}}\n"
    )
}

/// What Clang's build of each program disagrees with the interpreter about.
fn disagreements(programs: &[(Program, Buffers)]) -> Vec<String> {
    let folder = tempfile::tempdir().unwrap();
    let listings: Vec<_> = programs.iter().map(|(program, _)| Listing::of(program)).collect();
    let (mut device, mut host) = (String::new(), include_str!("launch.c").to_owned());
    for of in Scalar::ALL
        .iter()
        .flat_map(|scalar| [1].into_iter().chain(Vector::WIDTHS).map(|width| scalar.vector(width)))
    {
        if of.width > 1 && of.scalar != Scalar::F16 {
            device += &format!("#define convert_{of}(x) __builtin_convertvector(x, {of})\n");
        }
    }
    device += include_str!("built_ins.cl");
    for (number, ((program, _), listing)) in programs.iter().zip(&listings).enumerate() {
        device += &opencl_c(number, listing);
        host += &host_c(number, program, listing);
    }
    let list: String = (0..programs.len()).map(|number| format!("program_{number}, ")).collect();
    host +=
        &format!("int main(int count, char **words) {{ (void (*[])(void)){{{list}}}[atoi(words[1])](); }}\n");
    std::fs::write(folder.path().join("device.cl"), device).unwrap();
    std::fs::write(folder.path().join("host.c"), host).unwrap();
    let clang = std::env::var("CLANG").unwrap_or_else(|_| "clang".to_owned());
    let language =
        ["-c", "device.cl", "-cl-std=CL2.0", "-cl-no-stdinc", "-include", "opencl-c-base.h", "-O0"];
    for arguments in [[&language[..], &SANITISERS].concat(), vec!["host.c", "device.o", "-o", "programs"]] {
        let output = Command::new(&clang)
            .args(["-w", "-ferror-limit=3"])
            .args(arguments)
            .current_dir(&folder)
            .output()
            .unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let disagreement = |(number, ((program, buffers), listing)): (usize, (&(Program, Buffers), &Listing))| {
        let output = Command::new(folder.path().join("programs")).arg(number.to_string()).output().unwrap();
        if !output.status.success() {
            return Some(format!("{}in {}: {}", listing.source, program.range, output.status));
        }
        let mut bytes = &output.stdout[..];
        listing.parameters.iter().find_map(|(index, name)| {
            let (variable, (_, expected)) =
                (&program.variables[*index], buffers.iter().find(|(own, _)| own == index)?);
            let ((of, _), own) = (variable.elements()?, bytes.split_off(..variable.of.size())?);
            let actual = |at: usize| of.scalar.load(&own[of.offset(at)..]);
            let differs = |&at: &usize| {
                !of.scalar.in_order(actual(at), expected[at]) || !of.scalar.in_order(expected[at], actual(at))
            };
            let at = (0..expected.len()).find(differs)?;
            Some(format!(
                "{}in {}: component {at} of {name} is {:#x}, not {:#x}",
                listing.source,
                program.range,
                actual(at),
                expected[at]
            ))
        })
    };
    programs.iter().zip(&listings).enumerate().filter_map(disagreement).collect()
}

#[test]
fn clang_agrees_and_finds_nothing_undefined() {
    let count = std::env::var("CLPROOF_PROGRAMS").map_or(2 * BATCH, |count| count.parse().unwrap());
    for first in (0..count).step_by(BATCH) {
        let mut programs: Vec<_> = (first..count.min(first + BATCH)).map(program).collect();
        programs.extend(programs.clone().into_iter().step_by(11).map(|(program, _)| cut(program)));
        let found = disagreements(&programs);
        assert!(found.is_empty(), "{} from the seed {first} on; the first:\n{}", found.len(), found[0]);
    }
}

#[test]
fn a_wrong_value_and_an_overflow_are_noticed() {
    let (mut wrong, mut undefined) = (program(0), program(0));
    wrong.1[0].1[0] ^= 1;
    let variable = undefined.0.variables.iter().position(|own| own.stem == "v").unwrap();
    let count = undefined.0.variables.iter().position(|own| own.stem == "count").unwrap();
    let count = Expression::Convert(Scalar::I32, Box::new(Expression::read(count)));
    let action = Action::Assign(
        Place::whole(variable),
        None,
        Operation::Add.of([Expression::int(i32::MAX.into()), count]),
    );
    undefined.0.functions[0].body.insert(0, Statement { id: 0, action });
    assert!(undefined.0.run().is_err());
    let found = disagreements(&[wrong, undefined]);
    assert!(found[0].contains("component 0 of") && found[1].contains("signal"), "{found:?}");
}
