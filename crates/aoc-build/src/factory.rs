//! Writes what each call of `aoc_harness::solvers!` becomes: the methods of a `Factory`, under the
//! names that aoc-runner would give them, which is where `cargo aoc` looks.

use std::fs;
use std::path::Path;

use crate::manifest::Manifest;
use crate::scan::{Argument, Plain, Registrations, Solver};
use crate::script::Result;

/// Also gives `found` the year and the day that plain functions leave to the manifest.
pub fn write(out: &Path, manifest: &Manifest, found: &mut Registrations) -> Result<()> {
    let missing = |key| format!("Cargo.toml: expected `{key} = N` under [package.metadata.aoc]");
    let mut factory = "";
    if found.year == 0 {
        found.year = manifest.year.ok_or_else(|| missing("year"))?;
        factory = "#[doc(hidden)] pub struct Factory;";
    }
    for solver in found.solvers.iter_mut().filter(|solver| solver.day == 0) {
        solver.day = manifest.day.ok_or_else(|| missing("day"))?;
    }

    for call in &found.calls {
        let is_root = call.first().is_none_or(|word| !word.starts_with("day"));
        let mut code = String::from(if is_root { factory } else { "" });
        for solver in &found.solvers {
            let Some(plain) = solver.plain.as_ref().filter(|plain| plain.call == *call) else {
                continue;
            };
            code += &definition(manifest, solver, plain, Some(solver.part));
            if plain.is_pair && solver.part == 1 {
                code += &definition(manifest, solver, plain, None);
            }
        }
        let name = String::from_iter(call.iter().map(|word| format!("-{word}")));
        fs::write(out.join(format!("solvers{name}.rs")), code)?;
    }
    Ok(())
}

/// The name of the method that solves `part`, or else both.
pub fn method(Solver { day, name, .. }: &Solver, part: Option<u8>) -> String {
    let part = part.map_or("both".to_owned(), |part| format!("part{part}"));
    let name = name.as_ref().map(|name| format!("_{}", name.to_lowercase())).unwrap_or_default();
    format!("day{day}_{part}{name}")
}

/// Each of the player's functions gets a type of the same name, for the compiler's errors to name.
fn definition(manifest: &Manifest, solver: &Solver, plain: &Plain, part: Option<u8>) -> String {
    let Plain { function, argument, is_pair, misfit, .. } = plain;
    let (parse, pass) = match argument {
        Argument::Text => ("Ok(text)", format!("text::<{function}, _>")),
        way => (
            "plain::Parsed(parse(plain::text::<parse, _>(text))).value()",
            format!("Pass::<{function}, _, plain::{way:?}>::pass"),
        ),
    };
    let parsed = match argument {
        Argument::Text => "parsed",
        Argument::Shared => "parsed.as_ref()",
        Argument::Mutable => "&mut parsed.take()",
        Argument::Owned => "parsed.take()",
    };
    let (count, half) = if *is_pair { (2, part) } else { (1, None) };
    let complaint = misfit.as_ref().map_or(String::new(), |name| {
        format!(
            "compile_error!(\"`{name}` must take one argument. `parse` takes the input as `&str`. \
             A part takes that too, or what `parse` returns: by `&`, by `&mut` or by value\");"
        )
    });
    let newline = manifest.has_final_newline;
    let (method, condition) = (method(solver, part), &solver.condition);
    // An editor would go by the signatures as they were at the last build.
    format!(
        "#[cfg(all(not(rust_analyzer), {condition}))]
        #[allow(non_camel_case_types, dead_code, unused_imports, deprecated)]
        impl crate::Factory {{
            #[doc(hidden)]
            pub fn {method}(input: aoc_harness::plain::ArcStr) -> aoc_harness::plain::Generated {{
                use aoc_harness::plain::{{self, Infallible as _}};
                enum parse {{}}
                enum {function} {{}}
                {complaint}
                plain::runner(plain::lasting(&input, {newline}), {half:?}, |text| {parse}, |parsed, show| {{
                    plain::Answer::<{function}, _, {count}>::tell({function}(plain::{pass}({parsed}.unwrap())), show)
                }})
            }}
        }}\n"
    )
}
