//! Walks a library's modules by the compiler's rules, and notes what may register a solver.

use std::collections::{BTreeSet, HashMap};
use std::fs;
use std::path::{Path, PathBuf};

use proc_macro2::{Delimiter, TokenTree};

use super::condition::Condition;
use super::items::{self, Attribute, Item};
use super::tokens::{self, is_group, is_mark, is_word};

/// What a walk came across, in the order of the source.
#[derive(Default)]
pub struct Walk {
    pub sightings: Vec<Sighting>,
    /// The original name for each `new` in a `use .. as new`, anywhere in the library.
    pub renamed: HashMap<String, String>,
    /// Every file that was read, and the folder of each that was missing.
    pub sources: BTreeSet<PathBuf>,
    /// The first thing that the compiler will refuse, as a message.
    pub malformed: Option<String>,
    /// The first file with a macro or a block that may declare modules.
    pub hides_modules: Option<PathBuf>,
    /// The files that are being read, the innermost last.
    open: Vec<PathBuf>,
}

/// An attribute with a list, or a macro's call, which may turn out to be aoc-runner's.
pub struct Sighting {
    pub name: String,
    pub arguments: Vec<TokenTree>,
    pub on: Subject,
    pub condition: Condition,
    pub file: PathBuf,
}

#[derive(Clone)]
pub enum Subject {
    /// An attribute on a module's function. `returns` is the last word of its signature.
    Function { name: String, returns: Option<String> },
    /// An attribute inside a macro or a block, or on something that is not a function.
    Hidden,
    /// Not an attribute: a module calls this macro.
    Call,
}

/// Where the items being read stand.
#[derive(Clone)]
struct Scope {
    file: PathBuf,
    /// The folder that a `#[path]` starts from.
    paths: PathBuf,
    /// The folder in which a plain `mod` is looked for.
    children: PathBuf,
    condition: Condition,
}

impl Scope {
    /// The scope of a file whose modules lie beside it, as those of `lib.rs` and `mod.rs` do.
    fn owning_its_folder(file: PathBuf, condition: Condition) -> Self {
        let folder = file.with_file_name("");
        Self { file, paths: folder.clone(), children: folder, condition }
    }

    fn under(&self, condition: &Condition) -> Self {
        Self { condition: self.condition.clone().and(condition), ..self.clone() }
    }
}

impl Walk {
    pub fn from(root: &Path) -> Self {
        let mut walk = Self::default();
        walk.read_file(&Scope::owning_its_folder(root.into(), Condition::ALWAYS));
        walk
    }

    fn read_file(&mut self, scope: &Scope) {
        if scope.condition.is_never() {
            return;
        }
        self.sources.extend(scope.file.ancestors().find(|path| path.exists()).map(PathBuf::from));
        let name = scope.file.display();
        let (Ok(bytes), Ok(file)) = (fs::read(&scope.file), scope.file.canonicalize()) else {
            if scope.condition.is_always() {
                self.malformed.get_or_insert(format!("cannot read {name}"));
            }
            return;
        };
        let source = String::from_utf8_lossy(&bytes);
        // The compiler reports a module that holds itself.
        if self.open.contains(&file) || !may_matter(&source) {
            return;
        }
        let tokens = tokens::of(&source).unwrap_or_else(|| {
            self.malformed
                .get_or_insert(format!("{name}: a bracket, quote or comment is unmatched"));
            tokens::salvage(&source)
        });
        self.open.push(file);
        self.read_items(&tokens, scope);
        self.open.pop();
    }

    fn read_items(&mut self, tokens: &[TokenTree], scope: &Scope) {
        let (opening, items) = items::split(tokens);
        let scope = scope.under(&items::condition_of(&opening));
        for item in items {
            let scope = scope.under(&items::condition_of(&item.attributes));
            if !scope.condition.is_never() {
                self.read_item(&item, &scope);
            }
        }
    }

    fn read_item(&mut self, item: &Item, scope: &Scope) {
        let subject = item.declares("fn").map_or(Subject::Hidden, |(name, signature)| {
            let signature = signature.iter().take_while(|token| !is_word(token, "where"));
            let last = signature.filter(|token| !is_group(token, Delimiter::Brace)).last();
            Subject::Function { name, returns: last.and_then(tokens::word) }
        });
        self.note_attributes(&item.attributes, &subject, scope);

        if let Some((name, [body, ..])) = item.declares("mod") {
            return self.read_module(&name, body, &item.attributes, scope);
        }
        if item.tokens.iter().any(|token| is_word(token, "use")) {
            self.note_renames(item.tokens);
        }
        if let Some((name, arguments)) = item.calls() {
            if let ("include", Some(path)) = (&*name, arguments.first().and_then(tokens::string)) {
                let file = scope.file.with_file_name("").join(path);
                return self.read_file(&Scope::owning_its_folder(file, scope.condition.clone()));
            }
            // `automod::dir!` declares a module for each file of a folder.
            if name == "include" || name == "dir" {
                self.hides_modules.get_or_insert_with(|| scope.file.clone());
            }
            self.note(name, arguments, Subject::Call, scope);
        }
        self.search_inside(item.tokens, scope);
    }

    fn read_module(&mut self, name: &str, body: &TokenTree, outer: &[Attribute], scope: &Scope) {
        let inline = is_group(body, Delimiter::Brace).then(|| tokens::inside(body));
        let (opening, _) = items::split(inline.as_deref().unwrap_or_default());

        // The first `path` that applies wins. With none, the module is found by its name.
        let mut scope = scope.clone();
        for attribute in outer.iter().chain(&opening).filter(|found| found.name == "path") {
            let Some(path) = attribute.rest.last().and_then(tokens::string) else {
                self.hides_modules.get_or_insert_with(|| scope.file.clone());
                continue;
            };
            let (path, moved) = (scope.paths.join(path), scope.under(&attribute.condition));
            match &inline {
                Some(items) => {
                    self.read_items(items, &Scope { paths: path.clone(), children: path, ..moved });
                }
                None => self.read_file(&Scope::owning_its_folder(path, moved.condition)),
            }
            scope = scope.under(&attribute.condition.clone().not());
        }

        let children = scope.children.join(name);
        if let Some(items) = &inline {
            self.read_items(items, &Scope { paths: children.clone(), children, ..scope });
        } else if children.join("mod.rs").is_file() {
            self.read_file(&Scope::owning_its_folder(children.join("mod.rs"), scope.condition));
        } else {
            let file = children.with_extension("rs");
            self.read_file(&Scope { file, paths: scope.children.clone(), children, ..scope });
        }
    }

    /// Looks through macros and blocks, where we cannot tell what the compiler will make of things.
    fn search_inside(&mut self, tokens: &[TokenTree], scope: &Scope) {
        for group in tokens.iter().filter(|token| matches!(token, TokenTree::Group(_))) {
            let inside = tokens::inside(group);
            for item in items::split(&inside).1 {
                if items::condition_of(&item.attributes).is_never() {
                    continue;
                }
                self.note_attributes(&item.attributes, &Subject::Hidden, scope);
                if let [first, .., last] = item.tokens
                    && is_mark(last, ';')
                    && (is_word(first, "include") || item.tokens.iter().any(|t| is_word(t, "mod")))
                {
                    self.hides_modules.get_or_insert_with(|| scope.file.clone());
                }
                self.search_inside(item.tokens, scope);
            }
        }
    }

    fn note_renames(&mut self, tokens: &[TokenTree]) {
        for (at, token) in tokens.iter().enumerate() {
            self.note_renames(&tokens::inside(token));
            if let [old, keyword, new, ..] = &tokens[at..]
                && is_word(keyword, "as")
            {
                self.renamed.extend(tokens::word(new).zip(tokens::word(old)));
            }
        }
    }

    fn note_attributes(&mut self, attributes: &[Attribute], on: &Subject, scope: &Scope) {
        for attribute in attributes.iter().filter(|attribute| attribute.name != "doc") {
            let scope = scope.under(&attribute.condition);
            self.note(attribute.name.clone(), attribute.list(), on.clone(), &scope);
        }
    }

    fn note(&mut self, name: String, arguments: Vec<TokenTree>, on: Subject, scope: &Scope) {
        let Scope { file, condition, .. } = scope.clone();
        if !condition.is_never() {
            self.sightings.push(Sighting { name, arguments, on, condition, file });
        }
    }
}

/// False only for a file that can neither register a solver nor lead to another file. Passing over
/// those saves most of a scan, which runs unoptimised whenever xtask starts.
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
