//! Finds a day's aoc-runner registrations in its source.

use std::fs;
use std::path::Path;

use syn::punctuated::Punctuated;
use syn::{Attribute, Expr, ExprLit, Ident, Item, ItemFn, ItemMod, Lit, Meta, MetaNameValue};
use syn::{ReturnType, Token, Type};

use crate::Result;

/// What a day's attributes and its `aoc_lib!` declare.
#[derive(Debug, Default)]
pub struct Registrations {
    pub year: u16,
    pub day: u8,
    /// By part, then by name, with the default solver first.
    pub solvers: Vec<Solver>,
}

#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Solver {
    pub part: u8,
    pub name: Option<String>,
    /// False if the function returns `Unsolved`.
    pub is_written: bool,
}

impl Solver {
    /// What `--solver` and reports call it.
    pub fn label(&self) -> &str {
        self.name.as_deref().unwrap_or("default")
    }
}

/// Reads the library at `root` and every module that it declares.
pub fn scan(root: &Path) -> Result<Registrations> {
    let mut found = Registrations::default();
    found.read_file(root, &root.with_file_name(""))?;
    if found.year == 0 || found.solvers.is_empty() {
        let expected = "an `#[aoc(dayN, part1)]` function, then `aoc_lib! { year = YYYY }`";
        return Err(format!("{}: expected {expected}", root.display()).into());
    }
    found.solvers.sort();
    Ok(found)
}

impl Registrations {
    /// `children` is the folder that holds the files of this file's modules.
    fn read_file(&mut self, file: &Path, children: &Path) -> Result<()> {
        // A missing module is for the compiler to report.
        let Ok(source) = fs::read_to_string(file) else { return Ok(()) };
        self.read_items(&syn::parse_file(&source)?.items, file, children)
    }

    fn read_items(&mut self, items: &[Item], file: &Path, children: &Path) -> Result<()> {
        for item in items {
            match item {
                Item::Fn(function) if !is_for_tests(&function.attrs) => self
                    .read_function(function)
                    .map_err(|error| format!("{}: {error}", file.display()))?,
                Item::Mod(module) if !is_for_tests(&module.attrs) => {
                    self.read_module(module, file, children)?;
                }
                Item::Macro(call) if ends_in(&call.mac.path, "aoc_lib") => {
                    if let Some(Lit::Int(year)) = literal(&call.mac.parse_body()?) {
                        self.year = year.base10_parse()?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    fn read_module(&mut self, module: &ItemMod, file: &Path, children: &Path) -> Result<()> {
        let folder = children.join(module.ident.to_string().trim_start_matches("r#"));
        if let Some((_, items)) = &module.content {
            return self.read_items(items, file, &folder);
        }
        for attribute in &module.attrs {
            if let Meta::NameValue(pair) = &attribute.meta
                && pair.path.is_ident("path")
                && let Some(Lit::Str(path)) = literal(pair)
            {
                let file = file.with_file_name("").join(path.value());
                crate::watch(&file);
                return self.read_file(&file, &file.with_file_name(""));
            }
        }
        self.read_file(&folder.with_extension("rs"), &folder)?;
        self.read_file(&folder.join("mod.rs"), &folder)
    }

    fn read_function(&mut self, function: &ItemFn) -> Result<()> {
        for attribute in function.attrs.iter().filter(|found| ends_in(found.path(), "aoc")) {
            let at = &function.sig.ident;
            if self.year != 0 {
                return Err(format!("`{at}`: a solver has to come before `aoc_lib!`").into());
            }
            let words = attribute.parse_args_with(Punctuated::<Ident, Token![,]>::parse_terminated);
            let mut words = words.into_iter().flatten().map(|word| word.to_string());
            let mut numbered = |prefix| words.next()?.strip_prefix(prefix)?.parse::<u8>().ok();
            let (Some(day), Some(part @ 1..=2)) = (numbered("day"), numbered("part")) else {
                return Err(format!("`{at}`: expected `#[aoc(dayN, part1 or part2, Name)]`").into());
            };
            if self.day != 0 && self.day != day {
                let first = self.day;
                return Err(
                    format!("`{at}`: expected this crate's day{first}, found day{day}").into()
                );
            }
            let name = words.next();
            if let Some(name) = &name
                && ["all", "default"].contains(&name.to_lowercase().as_str())
            {
                return Err(format!("`{at}`: the name `{name}` is taken by `--solver`").into());
            }
            self.day = day;
            self.solvers.push(Solver { part, name, is_written: !returns_unsolved(function) });
        }
        Ok(())
    }
}

fn ends_in(path: &syn::Path, name: &str) -> bool {
    path.segments.last().is_some_and(|segment| segment.ident == name)
}

fn literal(pair: &MetaNameValue) -> Option<&Lit> {
    match &pair.value {
        Expr::Lit(ExprLit { lit, .. }) => Some(lit),
        _ => None,
    }
}

fn is_for_tests(attributes: &[Attribute]) -> bool {
    attributes.iter().any(|attribute| {
        attribute.path().is_ident("cfg")
            && attribute.parse_args::<Ident>().is_ok_and(|condition| condition == "test")
    })
}

fn returns_unsolved(function: &ItemFn) -> bool {
    let ReturnType::Type(_, returned) = &function.sig.output else { return false };
    matches!(&**returned, Type::Path(returned) if ends_in(&returned.path, "Unsolved"))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn scan_files(files: &[(&str, &str)]) -> Result<Registrations> {
        let folder = tempfile::tempdir()?;
        for (name, source) in files {
            let file = folder.path().join(name);
            fs::create_dir_all(file.with_file_name(""))?;
            fs::write(file, source)?;
        }
        scan(&folder.path().join("lib.rs"))
    }

    #[test]
    fn finds_the_solvers_that_the_compiler_sees() {
        let library = r##"
            mod outer;
            #[path = "elsewhere.rs"] mod moved;
            // #[aoc(day3, part1, Comment)]
            const TEXT: &str = "#[aoc(day3, part1, Text)]";
            #[cfg(test)] mod tests { #[aoc(day3, part1, Test)] fn f() -> u8 { 0 } }
            #[aoc(day3, part2)] fn f() -> Unsolved { Unsolved }
            #[aoc_runner_derive::aoc(day3, part1)] fn g() -> u8 { 0 }
            aoc_lib! { year = 2020 }
        "##;
        let found = scan_files(&[
            ("lib.rs", library),
            ("outer.rs", "mod inline { mod deep; }"),
            ("outer/inline/deep/mod.rs", "#[aoc(day3, part1, Deep)] fn f() -> u8 { 0 }"),
            ("elsewhere.rs", "#[aoc(day3, part1, Moved)] fn f() -> u8 { 0 }"),
            ("undeclared.rs", "#[aoc(day3, part1, Undeclared)] fn f() -> u8 { 0 }"),
        ])
        .unwrap();

        assert_eq!((found.year, found.day), (2020, 3));
        let solvers = found.solvers.iter().map(|s| (s.part, s.name.as_deref(), s.is_written));
        assert_eq!(
            Vec::from_iter(solvers),
            [(1, None, true), (1, Some("Deep"), true), (1, Some("Moved"), true), (2, None, false)]
        );
    }

    #[test]
    fn explains_registrations_that_cannot_work() {
        for (source, cause) in [
            ("#[aoc(day3, part1)] fn f() {}", "aoc_lib!"),
            ("aoc_lib! { year = 2020 } #[aoc(day3, part1)] fn f() {}", "come before"),
            ("#[aoc(day3, part3)] fn f() {}", "`f`: expected `#[aoc(dayN"),
            ("#[aoc(day3, part1, All)] fn f() {}", "`All` is taken"),
            ("#[aoc(day3, part1)] fn f() {} #[aoc(day4, part1)] fn g() {}", "found day4"),
        ] {
            let error = scan_files(&[("lib.rs", source)]).unwrap_err().to_string();
            assert!(error.contains(cause), "{error}");
        }
    }
}
