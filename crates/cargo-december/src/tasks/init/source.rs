//! Where a new workspace takes our libraries from: the place that this program came from.

use std::path::{Path, PathBuf};
use std::{env, fmt};

use anyhow::{Context, Result, bail};
use aoc_output::UsageError;
use itertools::Itertools;
use percent_encoding::percent_decode_str;
use toml_edit::{DocumentMut, InlineTable, Value};

use aoc_solve::system::files;

const PACKAGE: &str = env!("CARGO_PKG_NAME");
const VERSION: &str = env!("CARGO_PKG_VERSION");

/// What a day depends on, and what those depend on in lock.
const USED: [&str; 3] = ["aoc-build", "aoc-common", "aoc-harness"];
const BENEATH: [&str; 4] = ["aoc-macros", "aoc-output", "aoc-records", "aoc-timer"];

#[derive(Debug, PartialEq)]
pub enum Source {
    /// With the `branch`, `tag` or `rev` that was asked for, if any.
    Git(String, Option<(String, String)>),
    /// The `crates` folder of a checkout.
    Checkout(PathBuf),
    /// A folder of unpacked packages, such as `aoc-common-0.1.0`.
    Packages(PathBuf),
    CratesIo,
}

impl Source {
    pub fn typed(text: &str) -> Result<Self> {
        if text.contains("://") {
            return Ok(Self::git(text));
        }
        let rule = "--source takes a Git URL with `://`, or a folder";
        Self::in_folder(Path::new(text))
            .map_err(|why| UsageError(format!("{rule}: {why:#}")).into())
    }

    pub fn of_this_program() -> Result<Self> {
        let find = || match env!("CARGO_PKG_REPOSITORY") {
            "" => Self::as_installed(),
            repository => Self::typed(repository),
        };
        find().context("cannot tell where this program came from, so give `--source URL|PATH`")
    }

    /// Cargo lists what it has installed beside the `bin` folder. A build that was not installed
    /// has its checkout around it.
    fn as_installed() -> Result<Self> {
        let program = env::current_exe()?.canonicalize()?;
        let list = program.ancestors().nth(2).unwrap_or(&program).join(".crates.toml");
        if !list.exists() {
            let run_by_cargo = env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
            let mut folders = run_by_cargo.iter().chain([&program]).flat_map(|it| it.ancestors());
            let found = folders.find_map(|folder| Self::in_folder(folder).ok());
            return found.context("Cargo did not install it");
        }
        let list: DocumentMut = files::read_text(&list)?.parse()?;
        let mut keys = list.get("v1").and_then(|it| it.as_table()).into_iter().flatten();
        let key = keys.find_map(|(key, _)| key.strip_prefix(PACKAGE)?.strip_prefix(' '));
        Self::listed(key.context("Cargo has no record of it")?)
    }

    /// From an entry such as `0.1.0 (git+URL#COMMIT)`.
    fn listed(entry: &str) -> Result<Self> {
        let source =
            entry.split_once(" (").and_then(|(_, it)| it.strip_suffix(')')?.split_once('+'));
        match source {
            Some(("git", url)) => Ok(Self::git(url)),
            Some(("path", url)) => {
                let start = if cfg!(windows) { "file:///" } else { "file://" };
                let folder = percent_decode_str(url.trim_start_matches(start)).decode_utf8()?;
                Self::in_folder(&Path::new(&*folder).with_file_name(""))
            }
            Some(("registry", url)) if url.ends_with("/crates.io-index") => Ok(Self::CratesIo),
            _ => bail!("expected Git, a folder or crates.io, found `{entry}`"),
        }
    }

    fn git(url: &str) -> Self {
        let url = url.split('#').next().unwrap_or(url);
        let (url, query) = url.split_once('?').unwrap_or((url, ""));
        let reference = query.split_once('=').map(|(key, value)| {
            (key.to_owned(), percent_decode_str(value).decode_utf8_lossy().into_owned())
        });
        // The address goes into files that are committed, so a password must not.
        let url = match url.splitn(4, '/').collect_tuple() {
            Some((scheme @ ("http:" | "https:"), _, host, path)) => {
                format!("{scheme}//{}/{path}", host.rsplit('@').next().unwrap_or(host))
            }
            _ => url.to_owned(),
        };
        Self::Git(url, reference.filter(|(key, _)| ["branch", "tag", "rev"].contains(&&**key)))
    }

    fn in_folder(folder: &Path) -> Result<Self> {
        let shown = files::shown(folder);
        let folder = dunce::canonicalize(folder).with_context(|| format!("cannot open {shown}"))?;
        let choices = [
            Self::Checkout(folder.join("crates")),
            Self::Checkout(folder.clone()),
            Self::Packages(folder),
        ];
        let is_whole = |source: &Self| {
            let mut names = USED.iter().chain(&BENEATH).chain([&PACKAGE]);
            names
                .all(|name| source.folder_of(name).is_some_and(|it| it.join("Cargo.toml").exists()))
        };
        choices.into_iter().find(is_whole).with_context(|| {
            format!("expected a checkout of {PACKAGE} or its unpacked packages in {shown}")
        })
    }

    fn folder_of(&self, package: &str) -> Option<PathBuf> {
        match self {
            Self::Checkout(crates) => Some(crates.join(package)),
            Self::Packages(folder) => Some(folder.join(format!("{package}-{VERSION}"))),
            Self::Git(..) | Self::CratesIo => None,
        }
    }

    pub fn is_local(&self) -> bool {
        self.folder_of(PACKAGE).is_some()
            || matches!(self, Self::Git(url, _) if url.starts_with("file:"))
    }

    /// The lines for `[workspace.dependencies]`.
    pub fn libraries(&self) -> String {
        let line = |name| {
            let mut dependency = self.dependency(name);
            if name == "aoc-harness" {
                dependency.insert("default-features", false.into());
            }
            format!("{name} = {dependency}")
        };
        USED.map(line).join("\n")
    }

    /// Packages ask crates.io for each other, and have to be sent next door.
    pub fn patches(&self) -> String {
        let Self::Packages(_) = self else { return String::new() };
        let names = ["aoc-common"].iter().chain(&BENEATH);
        let lines = names.map(|name| format!("{name} = {}\n", self.dependency(name)));
        format!("\n[patch.crates-io]\n{}", lines.format(""))
    }

    fn dependency(&self, name: &str) -> InlineTable {
        let keys = match (self, self.folder_of(name)) {
            (_, Some(folder)) => vec![("path", folder.to_string_lossy().into_owned())],
            (Self::Git(url, reference), _) => {
                let reference = reference.iter().map(|(key, value)| (&**key, value.clone()));
                [("git", url.clone())].into_iter().chain(reference).collect()
            }
            _ => vec![("version", VERSION.to_owned())],
        };
        keys.into_iter().map(|(key, text)| (key, Value::from(text))).collect()
    }

    /// The command that installs the program from here.
    pub fn install(&self) -> String {
        let path = |folder: PathBuf| quoted(&folder.to_string_lossy());
        let from = match (self, self.folder_of(PACKAGE)) {
            (Self::Packages(all), Some(folder)) => {
                let patch = |name| {
                    let folder = all.join(format!("{name}-{VERSION}"));
                    let folder = Value::from(&*folder.to_string_lossy());
                    format!("--config {}", quoted(&format!("patch.crates-io.{name}.path={folder}")))
                };
                let names = USED.into_iter().chain(BENEATH).chain(["aoc-page", "aoc-solve"]);
                format!("--path {} {}", path(folder), names.map(patch).format(" "))
            }
            (_, Some(folder)) => format!("--locked --path {}", path(folder)),
            (Self::Git(url, reference), _) => {
                let reference =
                    reference.iter().map(|(key, it)| format!(" --{key} {}", quoted(it)));
                format!("--locked --git {}{} {PACKAGE}", quoted(url), reference.format(""))
            }
            _ => format!("--locked {PACKAGE}"),
        };
        format!("cargo install {from}")
    }
}

/// `text` as one word of a shell's command.
pub fn quoted(text: &str) -> String {
    shell_words::quote(text).into_owned()
}

impl fmt::Display for Source {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Git(url, _) => url.fmt(f),
            Self::Checkout(folder) | Self::Packages(folder) => folder.display().fmt(f),
            Self::CratesIo => f.write_str("crates.io"),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_git_source_keeps_its_branch_and_loses_its_commit_and_its_password() {
        let source = Source::listed("0.1.0 (git+https://me:pw@host.example/aoc?branch=a%2Fb#12ab)");
        let source = source.unwrap();
        let library = r#"aoc-build = { git = "https://host.example/aoc", branch = "a/b" }"#;
        assert_eq!(source.libraries().lines().next(), Some(library));
        assert_eq!(
            source.install(),
            "cargo install --locked --git https://host.example/aoc --branch a/b cargo-december"
        );
        assert!(!source.is_local());
    }

    #[test]
    fn a_registry_other_than_crates_io_is_not_guessed_at() {
        let listed = |source| Source::listed(&format!("0.1.0 ({source})")).ok();
        assert_eq!(listed("registry+https://host.example/crates.io-index"), Some(Source::CratesIo));
        assert_eq!(listed("sparse+https://host.example/"), None);
    }
}
