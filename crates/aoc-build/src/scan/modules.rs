//! Walks a library's modules by the compiler's rules, and registers the solvers in them.

use std::collections::HashMap;
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::TokenTree::{self, Group, Ident};

use super::Registrations;
use super::condition::{Attributes, Condition};
use super::plain::{Function, Module};
use super::syntax::{self, Meta, inside, is_mark, is_word};

#[derive(Default)]
pub struct Walk {
    pub found: Registrations,
    /// The first file with a macro or a block that may declare modules.
    pub hides_modules: Option<PathBuf>,
    /// Which of aoc-runner's macros each name stands for: its own, or one from a `use .. as`.
    macros: HashMap<String, &'static str>,
    /// The files that are being read, the innermost last.
    open: Vec<PathBuf>,
}

/// Where the items being read stand.
#[derive(Clone, Copy)]
struct Scope<'a> {
    file: &'a Path,
    /// The folder that a `#[path]` starts from.
    paths: &'a Path,
    /// The folder in which a plain `mod` is looked for.
    children: &'a Path,
    /// In a macro or a block, where we cannot tell what the compiler will make of things.
    is_hidden: bool,
    when: &'a Condition,
}

impl Walk {
    pub fn from(root: &Path) -> Self {
        let mut macros =
            HashMap::from(["aoc", "aoc_generator", "aoc_lib"].map(|it| (it.into(), it)));
        // A macro may be used before the line that renames it.
        loop {
            let known = macros.len();
            let mut walk = Self { macros, ..Self::default() };
            walk.read_file(root, None, &Condition::ALWAYS);
            if walk.macros.len() == known {
                return walk;
            }
            macros = walk.macros;
        }
    }

    /// Its modules lie in `children`, or else beside it, as those of `lib.rs` and `mod.rs` do.
    fn read_file(&mut self, file: &Path, children: Option<&Path>, when: &Condition) {
        if when.is_never() {
            return;
        }
        self.found.sources.extend(file.ancestors().find(|path| path.exists()).map(PathBuf::from));
        let (Ok(bytes), Ok(real)) = (fs::read(file), file.canonicalize()) else {
            return if when.is_always() {
                self.found.malformed(file, "it cannot be read")
            };
        };
        let source = String::from_utf8_lossy(&bytes);
        // The compiler reports a module that holds itself.
        if self.open.contains(&real) || !may_matter(&source) {
            return;
        }
        let tokens = syntax::tokens(&source).inspect_err(|_| {
            self.found.malformed(file, "a bracket, quote or comment is unmatched")
        });
        let paths = &file.with_file_name("");
        let children = children.unwrap_or(paths);
        let scope = Scope { file, paths, children, is_hidden: false, when };
        self.open.push(real);
        self.read_items(&Vec::from_iter(tokens.unwrap_or_else(|saved| saved)), scope);
        self.open.pop();
    }

    fn read_items(&mut self, mut rest: &[TokenTree], scope: Scope) {
        let outer = scope.when.under(&attributes(&mut rest, "#!"));
        let mut module = Module::default();
        while !rest.is_empty() {
            let attributes = attributes(&mut rest, "#");
            let (item, when) = (syntax::item(&mut rest), &outer.under(&attributes));
            if !when.is_never() {
                self.read_item(item, attributes, Scope { when, ..scope }, &mut module);
            }
        }
        module.register(&mut self.found).unwrap_or_else(|why| self.found.refuse(scope.file, &why));
    }

    fn read_item(
        &mut self,
        item: &[TokenTree],
        attributes: Attributes,
        scope: Scope,
        module: &mut Module,
    ) {
        let (mut label, mut is_written) = (String::new(), None);
        for at in 0..item.len() {
            match &item[at..] {
                [group @ Group(_), ..] => {
                    self.read_items(&inside(group), Scope { is_hidden: true, ..scope })
                }
                [Ident(old), word, Ident(new), ..] if is_word(word, "as") => {
                    let original = self.macros.get(&old.to_string()).copied();
                    self.macros.extend(original.map(|original| (new.to_string(), original)));
                }
                [Ident(word), .., end]
                    if scope.is_hidden
                        && is_mark(end, ';')
                        && (word == "mod" || at == 0 && word == "include") =>
                {
                    self.suspect(scope)
                }
                _ if scope.is_hidden => {}
                [Ident(word), Ident(name), body, ..] if word == "mod" => {
                    return self.read_module(&syntax::name(name), body, attributes, scope);
                }
                [Ident(word), Ident(name), signature @ ..] if word == "fn" => {
                    let function = Function::read(name.to_string(), signature, scope.when);
                    is_written = Some(!function.returns_unsolved());
                    label = format!("`{name}`: ");
                    module.functions.push(function);
                }
                // After a `=` a call gives a value, which holds no item.
                [Ident(name), bang, list @ Group(_), ..]
                    if is_mark(bang, '!') && !item.iter().any(|it| is_mark(it, '=')) =>
                {
                    let call = Meta { name: name.to_string(), arguments: inside(list) };
                    // An imported crate may have a `solvers!` of its own.
                    if name == "solvers"
                        && item[..at].iter().any(|token| is_word(token, "aoc_harness"))
                    {
                        module.calls.push((call.words(), scope.when.clone()));
                    }
                    self.read_call(&call, scope);
                }
                _ => {}
            }
        }
        for (meta, applies) in attributes {
            let original = self.macros.get(&meta.name).copied();
            let when = scope.when.clone().and(applies);
            if !when.is_never() {
                let read = self.found.read_attribute(original, &meta, is_written, when);
                read.unwrap_or_else(|why| self.found.refuse(scope.file, &format!("{label}{why}")));
            }
        }
    }

    fn read_call(&mut self, call: &Meta, scope: Scope) {
        match (self.macros.get(&call.name).copied().unwrap_or(&call.name), call.string()) {
            ("aoc_lib", _) => self.found.read_year(call, scope.file),
            ("include", Some(path)) => {
                self.read_file(&scope.file.with_file_name("").join(path), None, scope.when)
            }
            // `automod::dir!` declares a module for each file of a folder.
            ("include" | "dir", _) => self.suspect(scope),
            _ => {}
        }
    }

    fn read_module(&mut self, name: &str, body: &TokenTree, mut all: Attributes, scope: Scope) {
        let (is_inline, items) = (matches!(body, Group(_)), inside(body));
        all.extend(attributes(&mut &items[..], "#!"));
        let read = |walk: &mut Self, at: &Path, when: &Condition| {
            if is_inline {
                walk.read_items(&items, Scope { paths: at, children: at, when, ..scope })
            } else {
                walk.read_file(at, None, when)
            }
        };

        // The first `path` that applies wins. With none, the module is found by its name.
        let mut when = scope.when.clone();
        for (meta, applies) in all.into_iter().filter(|(meta, _)| meta.name == "path") {
            match meta.string().map(|path| scope.paths.join(path)) {
                Some(path) => read(self, &path, &when.clone().and(applies.clone())),
                None => self.suspect(scope),
            }
            when = when.and(applies.not());
        }
        let folder = scope.children.join(name);
        if is_inline {
            read(self, &folder, &when);
        } else if folder.join("mod.rs").is_file() {
            read(self, &folder.join("mod.rs"), &when);
        } else {
            self.read_file(&folder.with_extension("rs"), Some(&folder), &when);
        }
    }

    fn suspect(&mut self, scope: Scope) {
        self.hides_modules.get_or_insert_with(|| scope.file.into());
    }
}

fn attributes(rest: &mut &[TokenTree], marks: &str) -> Attributes {
    Condition::ALWAYS.expand(syntax::attributes(rest, marks))
}

/// False only for a file that can neither register a solver nor lead to another file. Passing over
/// those saves most of a scan, which runs unoptimised on every save.
fn may_matter(source: &str) -> bool {
    let after = |word: &'static str| source.split(word).skip(1);
    let may_be_outline = |rest: &str| {
        let end = rest.find([';', '{', '/']).unwrap_or(0);
        !rest.starts_with(char::is_alphanumeric) && !rest[end..].starts_with('{')
    };
    after("aoc").any(|rest| !rest.starts_with("_common"))
        || after("mod").any(may_be_outline)
        || ["part1", "part2", "include!", "dir!"].iter().any(|word| source.contains(word))
}
